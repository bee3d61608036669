"""Works out the town, country and time zone that the kiosk stands in."""

from zoneinfo import ZoneInfo

from firmware_app.knowledge.store import Knowledge
from firmware_app.messages import Site
from firmware_app.settings.config import SiteSettings

_NEAR_M = 100_000


def locate_site(settings: SiteSettings, knowledge: Knowledge) -> Site:
    """Whatever the operator has not set follows from the location."""
    city = knowledge.locate(settings.location)

    def first(entity_id: str, attribute: str) -> str:
        return str(knowledge.facts(entity_id, attribute)[0].value)

    country_code = settings.country or first(first(city.id, "country"), "code")
    is_near = settings.location.metres_to(city.point or settings.location) < _NEAR_M
    return Site(
        point=settings.location,
        timezone=ZoneInfo(settings.timezone or first(city.id, "local_time")),
        country_code=country_code,
        country=next(iter(knowledge.having("code", country_code, "country")), None),
        city=city if is_near else None,
        description=settings.description,
    )
