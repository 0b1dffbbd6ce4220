"""Plays Card Quest as it is shipped."""
import gzip
from collections.abc import Callable

from harness import PageTest, wait
from selenium.webdriver import ActionChains, Keys

MOST_BYTES = 1_200_000
# Pixels from the middle of a 480 x 270 canvas.
NEW_GAME, FIRST_CARD, FOE = (0, 21), (-84, 95), (0, -30)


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
        self.until("pause/pause", lambda actions: actions.send_keys(Keys.F5, Keys.ESCAPE).pause(1))
        self.open()
        self.assertIn("foe 37", self.until("battle/battle", lambda actions: self.point(actions, (-200, 0)).click().send_keys(Keys.F9)))
        self.lose_context()
        self.assertEqual([line for line in self.logged() if not line.startswith("log")], [])

    def lose_context(self) -> None:
        """A paused game is still, so it must come back as the very same picture."""
        self.until("pause/pause", lambda actions: actions.send_keys(Keys.ESCAPE).pause(2))
        before = self.browser.get_screenshot_as_png()
        self.run_script("window.loser = gl.getExtension('WEBGL_lose_context'); loser.loseContext()")
        wait(lambda: self.browser.get_screenshot_as_png() != before, "the picture to go with its context")
        self.run_script("loser.restoreContext()")
        wait(lambda: self.browser.get_screenshot_as_png() == before, "the picture to come back")
