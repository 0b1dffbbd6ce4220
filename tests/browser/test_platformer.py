"""Plays the start of Coconut Run by keyboard, by gamepad and by touch."""
import re
from collections.abc import Callable

from harness import PageTest, needs_chromium, wait
from selenium.webdriver import Keys

# Pixels of a 768 x 432 canvas.
PLAY, FIRST_SLOT, STICK_RIGHT, JUMP, PAUSE = (384, 186), (384, 142), (140, 352), (704, 348), (736, 30)
PAD_A, PAD_START = 0, 9

MOCK_PAD = """
window.pad = { connected: true, axes: [0, 0, 0, 0], buttons: Array.from({ length: 17 }, () => ({ pressed: false, value: 0 })) };
navigator.getGamepads = () => [pad];
"""


class CoconutRun(PageTest):
    BUILD = ("platformer", "--profile=dev")

    def start(self) -> None:
        self.open(768, 432)
        self.hears("title:")

    def status(self) -> str:
        return next(line for line in reversed(self.logged()) if ": level " in line)

    def until(self, wanted: str, act: Callable[[], None]) -> None:
        """Acts, again and again, until the game's status matches."""

        def is_reached() -> bool:
            if not re.search(wanted, self.status()):
                act()
                self.act().pause(0.7).perform()
            return bool(re.search(wanted, self.status()))

        wait(is_reached, lambda: f"{wanted!r}, found {self.logged()[-3:]}")

    def has_jumped(self) -> None:
        """The hero starts in column 4, on row 14."""
        self.hears("at [4, 12]")

    def check_the_console_is_clean(self) -> None:
        self.assertEqual([line for line in self.logged() if not line.startswith("log")], [])

    def test_keys_jump_and_run_and_the_slot_is_kept(self) -> None:
        self.start()
        self.photograph("platformer-title")
        self.until("hud", lambda: self.type(Keys.RETURN))
        self.act().key_down(Keys.SPACE).perform()
        self.has_jumped()
        self.act().key_up(Keys.SPACE).key_down(Keys.RIGHT).perform()
        self.hears("3 gems")
        self.act().key_up(Keys.RIGHT).send_keys("x").perform()
        self.photograph("platformer-beach")
        self.check_the_console_is_clean()
        self.start()
        self.assertIn("Palm Beach", self.run_script("return localStorage['coconut-run/slot-1.a.save']"))

    def hold_pad(self, button: int, is_down: bool) -> None:
        self.run_script(f"pad.buttons[{button}] = {{ pressed: {str(is_down).lower()}, value: {int(is_down)} }}")

    def tap_pad(self, button: int) -> None:
        for is_down in [True, False]:
            self.hold_pad(button, is_down)
            self.browser.execute_async_script("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))")

    def test_a_gamepad_works_the_menus_and_the_hero(self) -> None:
        self.site.prelude = MOCK_PAD
        self.start()
        self.until("hud", lambda: self.tap_pad(PAD_A))
        self.hold_pad(PAD_A, True)
        self.has_jumped()
        self.run_script("pad.axes[0] = 1")
        self.hears("3 gems")
        self.run_script("pad.axes[0] = 0")
        self.until("pause:", lambda: self.tap_pad(PAD_START))
        self.check_the_console_is_clean()

    def touch(self, kind: str, *places: tuple[int, int]) -> None:
        fingers = [{"id": number, "x": x, "y": y} for number, (x, y) in enumerate(places)]
        self.browser.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})

    def tap(self, place: tuple[int, int]) -> None:
        self.touch("Start", place)
        self.touch("End")

    @needs_chromium
    def test_fingers_work_the_menus_and_the_hero(self) -> None:
        self.start()
        self.until("slots", lambda: self.tap(PLAY))
        self.until("hud", lambda: self.tap(FIRST_SLOT))
        self.touch("Start", JUMP)
        self.has_jumped()
        self.touch("Start", JUMP, STICK_RIGHT)
        self.hears("3 gems")
        self.touch("End")
        self.photograph("platformer-touch")
        self.until("pause:", lambda: self.tap(PAUSE))
        self.check_the_console_is_clean()
