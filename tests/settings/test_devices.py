import pytest

from firmware_app.messages import GuidepostError
from firmware_app.settings import values
from firmware_app.settings.devices import (
    ButtonSettings,
    DeviceSettings,
    DisplaySettings,
    LightSettings,
)


@pytest.mark.parametrize("kind", ["auto", "ssd1306", "st7789"])
@pytest.mark.parametrize("i2s_pin", [18, 19, 20, 21])
def test_the_default_pins_clash_with_nothing_nor_with_i2s(kind, i2s_pin):
    settings = DeviceSettings(display=DisplaySettings(kind=kind), light=LightSettings(i2s_pin))
    assert settings.check_pins() is None


@pytest.mark.parametrize(
    ("kind", "pin", "other"),
    [("st7789", 24, "display.dc_pin"), ("ili9341", 10, "SPI bus"), ("sh1106", 3, "I2C bus")],
)
def test_a_clash_names_both_users_of_the_pin(kind, pin, other):
    settings = DeviceSettings(button=ButtonSettings(pin), display=DisplaySettings(kind=kind))
    with pytest.raises(GuidepostError, match=f"button.pin and .*{other}.* GPIO {pin}"):
        settings.check_pins()


def test_a_bearing_is_in_degrees_or_a_point_of_the_compass():
    typed = ["135", "135.0°", "SE", "south-east", "South East"]
    assert {values.bearing(each) for each in typed} == {135}
    assert [values.bearing(each) for each in ("", "360", "west", "north")] == [None, 0, 270, 0]
    for wrong in ("-1", "361", "left", "nan"):
        with pytest.raises(ValueError, match="degrees"):
            values.bearing(wrong)
