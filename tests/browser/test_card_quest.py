"""Plays Card Quest as it is shipped."""
import gzip
from collections.abc import Callable

from harness import PageTest, needs_chromium, wait
from selenium.webdriver import ActionChains, Keys

MOST_BYTES = 1_200_000
# Pixels from the middle of a 480 x 270 canvas.
NEW_GAME, SETTINGS, LANGUAGE = (0, 21), (0, 82), (40, -2)
FIRST_CARD, FOE = (-84, 95), (0, -30)


class CardQuest(PageTest):
    BUILD = ("card-quest",)

    def status(self) -> str:
        return next((line for line in reversed(self.logged()) if ", health " in line), "")

    def until(self, wanted: str, act: Callable[[ActionChains], ActionChains] = lambda actions: actions) -> str:
        """Acts, again and again, until the game's status has these words."""

        def is_reached() -> bool:
            if wanted in self.status():
                return True
            act(self.act()).pause(0.4).perform()
            return False

        wait(is_reached, lambda: f"{wanted!r}, found {self.logged()[-3:]}")
        return self.status()

    def point(self, actions: ActionChains, place: tuple[int, int]) -> ActionChains:
        return actions.move_to_element_with_offset(self.canvas, *place)

    def start_walking(self) -> None:
        self.open()
        self.until("title/title")
        self.until("story/dialogue", lambda actions: self.point(actions, NEW_GAME).click())
        self.until("walk/none", lambda actions: actions.send_keys(Keys.RETURN))

    def test_the_whole_site_is_small(self) -> None:
        size = sum(len(gzip.compress(file.read_bytes())) for file in self.site.folder.rglob("*") if file.is_file())
        print(f"Card Quest is {size} bytes gzipped.")
        self.open()
        self.assertLessEqual(size, MOST_BYTES)

    def test_a_battle_is_played_saved_and_survives_a_lost_context(self) -> None:
        self.start_walking()
        self.until("story/dialogue", lambda actions: actions.key_down(Keys.DOWN).pause(0.3).key_up(Keys.DOWN))
        self.until("battle/battle", lambda actions: actions.send_keys(Keys.RETURN))
        self.until("foe 37", lambda actions: self.point(self.point(actions.pause(1), FIRST_CARD).click_and_hold(), FOE).release().pause(1))
        self.photograph("battle")
        self.until("pause/pause", lambda actions: actions.send_keys(Keys.F8, Keys.ESCAPE).pause(1))
        self.open()
        self.assertIn("foe 37", self.until("battle/battle", lambda actions: self.point(actions, (-200, 0)).click().send_keys(Keys.F9)))
        self.lose_context()
        self.assertEqual([line for line in self.logged() if not line.startswith("log")], [])

    def test_chinese_is_shown_and_kept_with_the_dialog_open(self) -> None:
        self.open()
        self.until("title/title")
        self.until("title/settings", lambda actions: self.point(actions, SETTINGS).click())

        def is_chosen() -> bool:
            # On a slow machine the dialog may still be opening, and then a click is not taken.
            self.point(self.act().pause(1), LANGUAGE).click().pause(2).perform()
            return self.run_script("return localStorage['card-quest/settings.a.save']") is not None

        wait(is_chosen, "the setting to be stored")
        self.photograph("chinese-settings")
        self.open()
        self.until("title/title")
        self.photograph("chinese-title")
        self.assertIn('"language":"chinese"', self.run_script("return localStorage['card-quest/settings.a.save']"))
        self.assertEqual([line for line in self.logged() if not line.startswith("log")], [])

    def comes_to_rest(self) -> bool:
        self.act().pause(0.7).perform()
        before = self.status()
        self.act().pause(0.7).perform()
        return self.status() == before

    @needs_chromium
    def test_the_hero_stops_at_a_release_outside_and_not_for_a_second_finger(self) -> None:
        self.start_walking()
        send = self.browser.execute_cdp_cmd
        for kind, y, buttons in [("Pressed", 135, 1), ("Moved", -40, 1), ("Released", -40, 0)]:
            send("Input.dispatchMouseEvent", {"type": f"mouse{kind}", "x": 20, "y": y, "button": "left", "buttons": buttons})
            self.act().pause(0.4).perform()
        wait(self.comes_to_rest, "the hero to stop")
        self.assertNotIn("blocked", self.status())

        first, second = {"id": 1, "x": 470, "y": 135}, {"id": 2, "x": 20, "y": 135}
        for kind, fingers in [("Start", [first]), ("Start", [first, second]), ("End", [second])]:
            send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})
        self.act().pause(0.2).perform()
        after_lifting = self.x()
        wait(lambda: self.x() > after_lifting + 20, "the hero to walk on")
        send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def x(self) -> int:
        return int(self.status().split("island ")[1].split(",")[0])

    @needs_chromium
    def test_the_pause_button_keeps_clear_of_a_notch(self) -> None:
        self.start_walking()
        self.addCleanup(self.browser.execute_cdp_cmd, "Emulation.setSafeAreaInsetsOverride", {"insets": {}})
        self.browser.execute_cdp_cmd("Emulation.setSafeAreaInsetsOverride", {"insets": {"right": 120}})
        self.act().pause(1).perform()
        self.photograph("notch")
        self.until("pause/pause", lambda actions: self.point(actions, (106, -121)).click())

    def lose_context(self) -> None:
        """A paused game is still, so it must come back as the very same picture."""
        self.until("pause/pause", lambda actions: actions.send_keys(Keys.ESCAPE).pause(2))
        before = self.browser.get_screenshot_as_png()
        self.run_script("window.loser = gl.getExtension('WEBGL_lose_context'); loser.loseContext()")
        wait(lambda: self.browser.get_screenshot_as_png() != before, "the picture to go with its context")
        self.run_script("loser.restoreContext()")
        wait(lambda: self.browser.get_screenshot_as_png() == before, "the picture to come back")
