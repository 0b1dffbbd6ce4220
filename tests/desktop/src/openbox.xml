<?xml version="1.0" encoding="UTF-8"?>
<openbox_config xmlns="http://openbox.org/3.4/rc">
  <keyboard>
    <keybind key="F11"><action name="ToggleFullscreen"/></keybind>
    <keybind key="F12"><action name="Close"/></keybind>
  </keyboard>
</openbox_config>
