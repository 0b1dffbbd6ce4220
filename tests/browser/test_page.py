"""What the page shows when a game goes wrong, and typing through an input method."""
import time

from harness import PageTest, needs_chromium, wait


class Faults(PageTest):
    BUILD = ("kelapa-browser", "--bin=faults", "--profile=dev")

    def test_each_fault_is_on_the_page_and_in_the_console(self) -> None:
        messages = ["the <b>bridge</b> gave way", "the map has no door", "gone.wav: no such file", "past this GPU's limit of"]
        for key, message in zip("1234", messages):
            self.open()
            self.type(key)
            wait(lambda: self.shows(message), f"{message!r} on the page")
            self.hears(message)


@needs_chromium
class Typing(PageTest):
    BUILD = ("kelapa-browser", "--bin=typing", "--profile=dev")

    def holds(self, text: str) -> bool:
        return self.shows(f"the field holds [{text}]")

    def is_editing(self) -> bool:
        self.canvas.click()
        time.sleep(0.3)
        return self.browser.switch_to.active_element.get_attribute("id") == "kelapa-typing"

    def test_a_composition_is_shown_and_only_its_result_is_typed(self) -> None:
        self.open()
        wait(self.is_editing, "the field to take the keyboard")
        self.browser.execute_cdp_cmd("Input.imeSetComposition", {"text": "nihao", "selectionStart": 5, "selectionEnd": 5})
        wait(lambda: self.run_script("return wasm_exports.kelapa_caret(0)") > 30, "the composition to move the caret")
        self.assertFalse(self.holds("nihao"))
        self.photograph("composition")
        self.browser.execute_cdp_cmd("Input.insertText", {"text": "你好"})
        wait(lambda: self.holds("你好"), "the finished text")
        self.type("!")
        wait(lambda: self.holds("你好!"), "a plain key after it")
        self.assertFalse(self.holds("你好!!"))
