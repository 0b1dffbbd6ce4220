// Sound through Web Audio. The other half is src/web/speaker.rs.
"use strict";

{
  const { DONE, MISSING, answer, takeBytes, takeText } = kelapaBridge;

  // A file larger than this is decoded as it plays, so that it takes little memory.
  // A smaller one is decoded whole, since only then does it loop with no gap.
  const MOST_KEPT_BYTES = 256 * 1024;
  // A change that is any quicker can be heard as a click.
  const SHORTEST_CHANGE = 0.005;

  /** @typedef {{path: string, decoded?: Promise<AudioBuffer>, file?: Blob}} Sound */
  /** @typedef {{setPitch: (pitch: number, seconds: number) => void, stop: () => void, pause?: (is: boolean) => void}} Source */
  /** @typedef {{gain: GainNode, panner: StereoPannerNode, source: Source, isNew: boolean}} Voice */

  /** @type {AudioContext | undefined} */
  let audio;
  /** @type {GainNode[]} */
  const buses = [];
  /** @type {Map<number, Sound>} */
  const sounds = new Map();
  /** @type {Map<number, Voice>} */
  const voices = new Map();
  /** @type {string[]} */
  const failures = [];
  let lastSound = 0;
  let isPaused = false;

  // A browser refuses to make a sound until the player has done something.
  let isAllowed = navigator.userActivation?.hasBeenActive ?? false;
  /** @type {() => boolean} */
  const isHeld = () => isPaused || document.hidden || !isAllowed;

  /** @type {() => void} */
  const follow = () => {
    if (!audio) return;
    if (isHeld()) audio.suspend();
    else audio.resume();
    for (const voice of voices.values()) voice.source.pause?.(isHeld());
  };
  document.addEventListener("visibilitychange", follow);
  for (const gesture of ["pointerup", "keydown"]) {
    const allow = () => {
      isAllowed = true;
      follow();
    };
    addEventListener(gesture, allow, { capture: true });
  }

  /** @type {(index: number) => GainNode} */
  const bus = (index) => {
    audio ??= new AudioContext();
    if (!buses[index]) {
      buses[index] = new GainNode(audio);
      buses[index].connect(audio.destination);
    }
    return buses[index];
  };

  /** @type {(parameter: AudioParam, value: number, seconds: number) => void} */
  const ramp = (parameter, value, seconds) => {
    const present = parameter.value;
    parameter.cancelScheduledValues(0);
    if (seconds === 0) return void (parameter.value = value);
    parameter.setValueAtTime(present, audio.currentTime);
    parameter.linearRampToValueAtTime(value, audio.currentTime + seconds);
  };

  /** @type {(sound: Sound, loop: boolean, output: AudioNode, end: () => void) => Source} */
  const playKept = (sound, loop, output, end) => {
    const node = new AudioBufferSourceNode(audio, { loop });
    node.connect(output);
    node.onended = end;
    let isWanted = true;
    const start = (/** @type {AudioBuffer} */ buffer) => {
      node.buffer = buffer;
      if (isWanted) node.start();
    };
    sound.decoded.then(start, end);
    return {
      setPitch: (pitch, seconds) => ramp(node.playbackRate, pitch, seconds),
      stop() {
        if (node.buffer && isWanted) node.stop();
        isWanted = false;
      },
    };
  };

  /** @type {(sound: Sound, loop: boolean, output: AudioNode, end: () => void) => Source} */
  const playStreamed = (sound, loop, output, end) => {
    const element = new Audio(URL.createObjectURL(sound.file));
    element.loop = loop;
    element.preservesPitch = false;
    element.onended = end;
    element.onerror = () => {
      failures.push(sound.path);
      end();
    };
    audio.createMediaElementSource(element).connect(output);
    // A play that is refused is tried again at the next gesture.
    const pause = (/** @type {boolean} */ isHeld) => (isHeld ? element.pause() : element.play().catch(() => {}));
    pause(isHeld());
    return {
      pause,
      setPitch: (pitch) => void (element.defaultPlaybackRate = element.playbackRate = pitch),
      stop() {
        element.pause();
        URL.revokeObjectURL(element.src);
      },
    };
  };

  /** @type {(number: number) => void} */
  const endVoice = (number) => {
    const voice = voices.get(number);
    voices.delete(number);
    voice?.source.stop();
    voice?.panner.disconnect();
  };

  Object.assign(importObject.env, {
    /** @type {() => number} */
    kelapa_sound_add() {
      const path = takeText();
      const bytes = takeBytes();
      /** @type {Sound} */
      const sound = { path };
      if (bytes.length > MOST_KEPT_BYTES) {
        sound.file = new Blob([bytes]);
      } else {
        sound.decoded = audio.decodeAudioData(bytes.buffer);
        sound.decoded.catch(() => failures.push(path));
      }
      sounds.set(++lastSound, sound);
      return lastSound;
    },

    /** @type {(sound: number) => void} */
    kelapa_sound_remove: (sound) => void sounds.delete(sound),

    /** @type {(number: number, soundNumber: number, busIndex: number, isLooped: number) => void} */
    kelapa_voice_start(number, soundNumber, busIndex, isLooped) {
      // Effects that piled up while nothing could be heard would all come at once.
      if (!isLooped && (document.hidden || !isAllowed)) return;
      // With two channels, a sound of one is as loud as on the desktop.
      const gain = new GainNode(audio, { gain: 0, channelCount: 2, channelCountMode: "explicit" });
      const panner = new StereoPannerNode(audio);
      gain.connect(panner).connect(bus(busIndex));
      const sound = sounds.get(soundNumber);
      const play = sound.file ? playStreamed : playKept;
      const source = play(sound, Boolean(isLooped), gain, () => endVoice(number));
      voices.set(number, { gain, panner, source, isNew: true });
    },

    /** @type {(number: number, volume: number, seconds: number) => void} */
    kelapa_voice_set_volume(number, volume, seconds) {
      const voice = voices.get(number);
      if (!voice) return;
      ramp(voice.gain.gain, volume, voice.isNew ? seconds : Math.max(seconds, SHORTEST_CHANGE));
      voice.isNew = false;
    },

    /** @type {(number: number, pitch: number, pan: number, seconds: number) => void} */
    kelapa_voice_set_pitch_and_pan(number, pitch, pan, seconds) {
      const voice = voices.get(number);
      if (!voice) return;
      voice.source.setPitch(pitch, seconds);
      ramp(voice.panner.pan, pan, seconds);
    },

    /** @type {(number: number, seconds: number) => void} */
    kelapa_voice_stop(number, seconds) {
      const voice = voices.get(number);
      if (!voice) return;
      if (isHeld()) return endVoice(number);
      const fade = Math.max(seconds, SHORTEST_CHANGE);
      ramp(voice.gain.gain, 0, fade);
      // A silent source is a timer on the sound's own clock, which stands still in a pause.
      const timer = new ConstantSourceNode(audio, { offset: 0 });
      timer.connect(voice.gain);
      timer.onended = () => endVoice(number);
      timer.start();
      timer.stop(audio.currentTime + fade);
    },

    /** @type {(number: number) => boolean} */
    kelapa_voice_is_playing: (number) => voices.has(number),

    /** @type {(index: number, volume: number) => void} */
    kelapa_bus_set_volume: (index, volume) => ramp(bus(index).gain, volume, voices.size ? SHORTEST_CHANGE : 0),

    /** @type {(pause: number) => void} */
    kelapa_sound_set_paused(pause) {
      isPaused = Boolean(pause);
      follow();
    },

    /** @type {() => number} */
    kelapa_sound_next_failure: () => (failures.length ? answer(DONE, failures.shift()) : MISSING),
  });
}
