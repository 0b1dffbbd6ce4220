"""The site's files, saves and sound, and the command that builds the site."""
import math
import shutil
import struct
import tempfile
import unittest
import wave
from pathlib import Path

from harness import HERE, PageTest, kelapa_web, needs_chromium, wait

ASSETS = HERE / "assets"
BUILD = ("kelapa-browser", "--bin=platform", "--profile=dev")
RATE = 22_050

# Whatever is sent to the speakers is also sent to one meter for each side.
METERS = """
const connect = AudioNode.prototype.connect;
AudioNode.prototype.connect = function (target, ...rest) {
  if (target instanceof AudioDestinationNode) {
    window.context = this.context;
    if (!window.sides) {
      window.sides = new ChannelSplitterNode(context, { numberOfOutputs: 2 });
      window.meters = [0, 1].map((side) => connect.call(sides, new AnalyserNode(context), side));
    }
    connect.call(this, sides);
  }
  return connect.call(this, target, ...rest);
};
const decode = AudioContext.prototype.decodeAudioData;
window.decodedBytes = [];
AudioContext.prototype.decodeAudioData = function (bytes) {
  decodedBytes.push(bytes.byteLength);
  return decode.call(this, bytes);
};
window.measure = () => meters.map((meter) => {
  const samples = new Float32Array(meter.fftSize);
  meter.getFloatTimeDomainData(samples);
  const falls = samples.filter((sample, at) => sample > 0 && samples[at + 1] <= 0).length;
  return { peak: Math.max(...samples), hertz: (falls * context.sampleRate) / samples.length };
});
"""


def write_tone(path: Path, seconds: int) -> None:
    """441 Hz at half of full scale."""
    samples = (round(16_384 * math.sin(frame * math.tau / 50)) for frame in range(seconds * RATE))
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(b"".join(struct.pack("<h", sample) for sample in samples))


def setUpModule() -> None:
    (ASSETS / "later").mkdir(parents=True, exist_ok=True)
    unittest.addModuleCleanup(shutil.rmtree, ASSETS)
    (ASSETS / "first.txt").write_text("there from the start")
    (ASSETS / ".hidden").write_text("not for the site")
    (ASSETS / "<!--<script>.txt").write_text("a name that is markup")
    (ASSETS / "later/a b#1.txt").write_text("fetched on demand")
    (ASSETS / "later/gone.txt").write_text("lost from the server")
    write_tone(ASSETS / "short.wav", 1)
    write_tone(ASSETS / "later/long.wav", 20)


class Platform(PageTest):
    BUILD = (*BUILD, "--on-demand=assets/later")

    def test_files_come_before_the_game_or_on_demand(self) -> None:
        self.site.requests.clear()
        (self.site.folder / "assets/later/gone.txt").unlink()
        self.open()
        self.hears("there from the start")
        self.assertFalse([name for name in self.site.requests if "later" in name])
        self.type("l")
        self.hears("fetched on demand")
        self.type("g")
        self.hears("later/gone.txt: cannot download the file: the server answered 404")

    def test_a_slow_download_shows_its_progress(self) -> None:
        self.site.held_back = "game.wasm"
        self.addCleanup(self.site.rest_may_go.set)
        self.browser.get(self.site.address)
        position = "return document.getElementById('kelapa-progress')?.position"
        wait(lambda: 0.3 < self.run_script(position) < 0.6, "a bar that is half full")
        self.photograph("loading")
        self.site.rest_may_go.set()
        self.hears("there from the start")
        self.assertIsNone(self.run_script(position))

    def test_a_missing_program_is_an_error_on_the_page(self) -> None:
        program = self.site.folder / "game.wasm"
        self.addCleanup(program.rename(program.with_suffix(".away")).rename, program)
        self.browser.get(self.site.address)
        wait(lambda: self.shows("cannot download game.wasm: the server answered 404"), "the error")

    def test_saves_outlive_the_page_and_are_listed_and_deleted(self) -> None:
        self.open()
        self.type("112")
        self.open()
        self.type("a")
        self.hears("saves: slot-1 (洞, new: true) slot-2 (beach, new: true).")
        self.type("da")
        self.hears("saves: slot-2 (beach, new: true).")
        self.assertEqual(self.run_script("return Object.keys(localStorage)"), ["platform/slot-2.a.save"])

    def sounds_like(self, left: float, right: float, hertz: float | None = None) -> None:
        def is_heard() -> bool:
            sides = self.run_script("return measure()")
            is_in_tune = hertz is None or abs(sides[1]["hertz"] - hertz) < 30
            return is_in_tune and all(abs(side["peak"] - peak) < 0.02 for side, peak in zip(sides, (left, right)))

        wait(is_heard, lambda: f"{left}, {right} at {hertz} Hz, not {self.run_script('return measure()')}")

    @needs_chromium
    def test_sounds_have_their_volume_pitch_and_pan_and_long_ones_are_streamed(self) -> None:
        self.site.prelude = METERS
        self.open()
        self.type("e")
        self.sounds_like(0, 0.5, hertz=882)
        self.type("f")
        self.sounds_like(0, 0)
        self.type("m")
        self.sounds_like(0.5, 0.5, hertz=441)
        self.type("q")
        self.sounds_like(0.125, 0.125)
        self.assertEqual(self.run_script("return decodedBytes"), [(ASSETS / "short.wav").stat().st_size])

        hide = "Object.defineProperty(document, 'hidden', {{value: {}, configurable: true}}); document.dispatchEvent(new Event('visibilitychange'))"
        for is_hidden, state in [("true", "suspended"), ("false", "running")]:
            self.run_script(hide.format(is_hidden))
            wait(lambda: self.run_script("return context.state") == state, state)
        self.type("n")
        self.sounds_like(0, 0)
        self.type("w")
        self.hears("first.txt: the browser cannot decode the sound")


class Command(unittest.TestCase):
    def test_it_replaces_only_its_own_site(self) -> None:
        site = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (site / "index.html").write_text("someone's page")
        self.assertIn("no part of an earlier site", kelapa_web(*BUILD, "-o", site).stderr)
        self.assertEqual([file.name for file in site.iterdir()], ["index.html"])

        (site / "index.html").rename(site / "about.html")
        self.assertEqual(kelapa_web(*BUILD, "-o", site, "--title=A <b> game").returncode, 0)
        self.assertIn("<title>A &lt;b> game</title>", (site / "index.html").read_text())
        self.assertTrue((site / "assets/first.txt").exists())
        self.assertFalse((site / "assets/.hidden").exists())

        self.assertEqual(kelapa_web("kelapa-browser", "--bin=faults", "--profile=dev", "-o", site).returncode, 0)
        left = sorted(file.name for file in site.rglob("*") if file.is_file())
        self.assertEqual(left, ["about.html", "game.js", "game.wasm", "index.html"])
