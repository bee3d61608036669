def test_an_article_gives_places_and_passages(read):
    text = "'''Foo''' lies on the [[Baltic Sea|Baltic]], {{km|40}} from anywhere else.\n"
    place, article = read(text + "* {{eat|name=Zum Örn|lat=60.1|long=24.9}}", "a.wikitext").records
    assert (place.name, place.values("category")) == ("Zum Örn", ["food"])
    assert article.passages[0].text == "Foo lies on the Baltic, 40 km from anywhere else."
