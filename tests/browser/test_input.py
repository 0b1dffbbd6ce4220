"""Keys, the mouse, fingers, gamepads, the clipboard and the page as a window, as a game hears of them."""
from typing import Any

from harness import PageTest, needs_chromium, wait
from selenium.webdriver import Keys

ALT, CONTROL, META = 1, 2, 4

MOCK_PADS = """
window.pads = [null, null];
window.newPad = () => ({ connected: true, axes: [0, 0, 0, 0], buttons: Array.from({ length: 17 }, () => ({ pressed: false, value: 0 })) });
navigator.getGamepads = () => pads;
"""


class Input(PageTest):
    BUILD = ("kelapa-probe", "--profile=dev")

    def open(self, width: int = 480, height: int = 270) -> None:
        super().open(width, height)
        self.next("walks")

    def next(self, words: str) -> None:
        """Waits for a line with these words, and forgets it and those before it."""
        self.hears(words)
        self.browser.execute_script("logged.splice(0, logged.findIndex((line) => line.includes(arguments[0])) + 1)", words)

    def command(self, name: str, **parameters: Any) -> None:
        self.browser.execute_cdp_cmd(name, parameters)

    def press(self, code: str, key: str, letter: str, modifiers: int = 0, commands: tuple[str, ...] = ()) -> None:
        """Taps the key at `code`, which types `key`, and which the system's shortcuts know as `letter`."""
        event = {"code": code, "key": key, "windowsVirtualKeyCode": ord(letter), "modifiers": modifiers}
        text = key if modifiers in (0, CONTROL | ALT) else ""
        self.command("Input.dispatchKeyEvent", type="keyDown", text=text, commands=commands, **event)
        self.command("Input.dispatchKeyEvent", type="keyUp", **event)

    def open_form(self) -> None:
        self.type(Keys.F2)
        wait(lambda: self.run_script("return document.activeElement.id") == "kelapa-typing", "the field to take the keyboard")

    def put_on_clipboard(self, text: str) -> None:
        self.command("Browser.grantPermissions", permissions=["clipboardReadWrite", "clipboardSanitizedWrite"])
        self.browser.execute_script("return navigator.clipboard.writeText(arguments[0])", text)

    @needs_chromium
    def test_keys_steer_by_place_and_shortcuts_go_by_letter(self) -> None:
        layouts = [
            ([("KeyW", "ц", "W"), ("KeyA", "ф", "A"), ("KeyC", "с", "C"), ("KeyV", "м", "V")], "w"),
            ([("KeyW", "z", "Z"), ("KeyQ", "a", "A"), ("KeyC", "c", "C"), ("KeyV", "v", "V")], "z"),
        ]
        for (up, select_all, copy, paste), meaning in layouts:
            self.open()
            self.press(*up)
            self.next(f"key Char('{meaning}') at Char('w') Down")
            self.next("walks [0, -1]")
            self.open_form()
            self.press(*up)
            for key in [select_all, copy, paste, paste]:
                self.press(*key, CONTROL)
            self.next(f"holds [{up[1] * 2}]")

    @needs_chromium
    def test_alt_gr_types(self) -> None:
        self.open()
        self.open_form()
        self.type("Paj")
        self.press("KeyA", "ą", "A", CONTROL | ALT)
        self.type("k / '")
        self.next("holds [Pająk / ']")

    @needs_chromium
    def test_the_first_paste_has_the_clipboard_also_with_command(self) -> None:
        for modifier, commands in [(CONTROL, ()), (META, ("paste",))]:
            self.open()
            self.put_on_clipboard(f"żółw 🐢 {modifier}")
            self.open_form()
            self.press("KeyV", "v", "V", modifier, commands)
            self.type("!")
            self.next(f"holds [żółw 🐢 {modifier}!]")
        self.press("KeyA", "a", "A", CONTROL)
        self.press("KeyX", "x", "X", CONTROL)
        self.next("holds []")
        wait(lambda: self.run_script("return navigator.clipboard.readText()") == f"żółw 🐢 {META}!", "the cut text")

    def test_the_browser_keeps_its_own_keys(self) -> None:
        self.open()
        for key, code, held, is_kept in [
            ("F5", "F5", {}, True),
            ("F12", "F12", {}, True),
            ("r", "KeyR", {"ctrlKey": True}, True),
            ("ArrowLeft", "ArrowLeft", {"altKey": True}, True),
            (" ", "Space", {}, False),
            ("ArrowDown", "ArrowDown", {}, False),
            ("/", "Slash", {}, False),
        ]:
            event = {"key": key, "code": code, "cancelable": True, **held}
            was_kept = self.browser.execute_script("return glcanvas.dispatchEvent(new KeyboardEvent('keydown', arguments[0]))", event)
            self.assertEqual(was_kept, is_kept, key)

    def test_every_key_has_its_place(self) -> None:
        self.open()
        places = {
            "Digit0": "Char('0')", "BracketRight": "Char(']')", "Backquote": "Char('`')", "Slash": "Char('/')",
            "ShiftRight": "RightShift", "F10": "Function(10)", "Numpad7": "Keypad('7')", "NumpadDecimal": "Keypad('.')",
            "F12": "Function(12)", "AltRight": "RightAlt", "Delete": "Delete", "ContextMenu": "Menu", "F24": "Function(24)",
        }
        for code, place in places.items():
            self.browser.execute_script("glcanvas.dispatchEvent(new KeyboardEvent('keyup', { code: arguments[0] }))", code)
            self.next(f" at {place} Up")

    @needs_chromium
    def test_a_release_outside_the_canvas_ends_the_press_and_a_right_click_has_no_menu(self) -> None:
        self.open()
        self.run_script("canvas.style.width = '50%'; addEventListener('contextmenu', (event) => console.log('menu', !event.defaultPrevented))")

        def mouse(kind: str, x: int, button: str, buttons: int) -> None:
            self.command("Input.dispatchMouseEvent", type=f"mouse{kind}", x=x, y=30, button=button, buttons=buttons, clickCount=1)

        mouse("Pressed", 20, "left", 1)
        mouse("Moved", 400, "left", 1)
        mouse("Released", 400, "left", 0)
        self.next("Mouse Primary Up [400, 30]")
        for button, bit, name in [("back", 8, "Back"), ("forward", 16, "Forward"), ("right", 2, "Secondary")]:
            mouse("Pressed", 20, button, bit)
            self.next(f"Mouse {name} Down")
            if button == "right":
                self.next("menu false")
            mouse("Released", 20, button, 0)
            self.next(f"Mouse {name} Up")
        # The browser has kept this release to itself.
        mouse("Pressed", 20, "left", 1)
        mouse("Moved", 25, "none", 0)
        self.next("Mouse Primary Cancel")

    @needs_chromium
    def test_he_walks_on_when_a_second_finger_lifts(self) -> None:
        self.open()
        self.command("Emulation.setTouchEmulationEnabled", enabled=True, maxTouchPoints=5)
        self.addCleanup(self.command, "Emulation.setTouchEmulationEnabled", enabled=False)
        stick = {"id": 1, "x": 105, "y": 210}
        button = {"id": 2, "x": 430, "y": 220}
        self.command("Input.dispatchTouchEvent", type="touchStart", touchPoints=[stick])
        self.next("walks [1, 0] jumps false")
        self.command("Input.dispatchTouchEvent", type="touchStart", touchPoints=[stick, button])
        self.next("walks [1, 0] jumps true")
        self.photograph("touch")
        self.command("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[button])
        self.next("walks [1, 0] jumps false")
        self.command("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
        self.next("walks [0, 0]")

    @needs_chromium
    def test_the_safe_area_leaves_out_a_notch(self) -> None:
        self.open()
        self.addCleanup(self.command, "Emulation.setSafeAreaInsetsOverride", insets={})
        self.command("Emulation.setSafeAreaInsetsOverride", insets={"left": 44, "bottom": 21})
        self.next("safe [44, 0] [480, 249]")
        self.command("Emulation.setSafeAreaInsetsOverride", insets={"right": 44, "bottom": 21})
        self.next("safe [0, 0] [436, 249]")

    def test_a_gamepad_is_plugged_in_plays_works_a_menu_and_is_pulled_out(self) -> None:
        self.site.prelude = MOCK_PADS
        self.open()
        for script, line in [
            ("pads[1] = newPad()", "pad 1 Connected"),
            ("pads[1].buttons[7].value = 0.25", "pad 1 Axis(RightTrigger, 0.25)"),
            ("pads[1].axes[0] = -1; pads[1].buttons[0].pressed = true", "walks [-1, 0] jumps true"),
            ("pads[1] = null", "walks [0, 0] jumps false"),
        ]:
            self.run_script(script)
            self.next(line)
        self.open_form()
        for script, line in [
            ("pads[0] = newPad(); pads[0].axes[1] = 1", "second Focused(true)"),
            ("pads[0].buttons[0].pressed = true", "second Clicked"),
        ]:
            self.run_script(script)
            self.next(line)

    @needs_chromium
    def test_the_page_follows_the_game_and_the_game_the_page(self) -> None:
        self.open()
        self.assertEqual(self.browser.title, "Probe")
        self.assertEqual(self.run_script("return fetch(document.querySelector('link[rel=icon]').href).then((icon) => icon.text())")[1:4], "PNG")
        self.type(Keys.F8, Keys.F4)
        wait(lambda: self.run_script("return Boolean(document.fullscreenElement)"), "fullscreen")
        self.assertEqual([self.browser.title, self.canvas.value_of_css_property("cursor")], ["Pająk", "none"])
        self.next("fullscreen true")
        self.run_script("document.exitFullscreen()")
        self.next("fullscreen false")

        game = self.browser.current_window_handle
        self.browser.switch_to.new_window("tab")
        self.browser.close()
        self.browser.switch_to.window(game)
        self.next("FocusLost")
        self.next("presence Hidden")
        self.next("presence Focused")
        self.run_script("dispatchEvent(new PageTransitionEvent('pagehide'))")
        self.next("closing")
