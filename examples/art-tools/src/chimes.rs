//! Music and effects, struck on one soft metal bar in a five-note scale.

use std::f32::consts::TAU;

const RATE: u32 = 11_025;
const SCALE: [f32; 5] = [0.0, 2.0, 4.0, 7.0, 9.0];

/// Each letter of a voice is a beat: `a` is the lowest note, and a dot is a rest. A loop's last
/// notes ring into its start. The result is a WAV file.
pub fn play(root: f32, beat: f32, ring: f32, is_loop: bool, voices: &[&str]) -> Vec<u8> {
    let seconds = voices[0].len() as f32 * beat + if is_loop { 0.0 } else { ring };
    let mut samples = vec![0.0f32; (seconds * RATE as f32) as usize];
    let length = samples.len();
    for (start, letter) in voices
        .iter()
        .flat_map(|voice| voice.bytes().enumerate())
        .filter(|(_, letter)| *letter != b'.')
    {
        let degree = usize::from(letter - b'a');
        let pitch = root * (SCALE[degree % 5] / 12.0 + (degree / 5) as f32).exp2();
        for sample in 0..(ring * RATE as f32) as usize {
            let time = sample as f32 / RATE as f32;
            let tone = (TAU * pitch * time).sin()
                + 0.3 * (TAU * pitch * 2.76 * time).sin() * (-20.0 * time).exp();
            samples[((start as f32 * beat * RATE as f32) as usize + sample) % length] +=
                tone * (time * 300.0).min(1.0) * (1.0 - time / ring).powi(3);
        }
    }
    wav(&samples)
}

fn wav(samples: &[f32]) -> Vec<u8> {
    let gain = 12_000.0
        / samples
            .iter()
            .fold(f32::MIN_POSITIVE, |peak, sample| peak.max(sample.abs()));
    let data: Vec<u8> = samples
        .iter()
        .flat_map(|sample| ((sample * gain) as i16).to_le_bytes())
        .collect();
    let words = |words: &[u32]| {
        words
            .iter()
            .flat_map(|word| word.to_le_bytes())
            .collect::<Vec<_>>()
    };
    // 16 bytes of format: PCM, one channel; samples and bytes a second; two bytes and 16 bits a
    // sample.
    let format = words(&[16, 1 | 1 << 16, RATE, 2 * RATE, 2 | 16 << 16]);
    [
        &b"RIFF"[..],
        &words(&[36 + data.len() as u32]),
        b"WAVEfmt ",
        &format,
        b"data",
        &words(&[data.len() as u32]),
        &data,
    ]
    .concat()
}
