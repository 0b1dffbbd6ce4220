//! Sound, measured in a buffer and on a device.

#[cfg(target_os = "linux")]
mod device;
mod mixer;

const RATE: u32 = 48_000;

/// A stereo WAV of these samples, each a part of full scale.
fn wav_of(samples: impl Iterator<Item = f32>) -> Vec<u8> {
    let data: Vec<u8> = samples
        .flat_map(|sample| ((sample * 32_768.0) as i16).to_le_bytes().repeat(2))
        .collect();
    let length = data.len() as u32;
    let format = [16, 0x0002_0001, RATE, 4 * RATE, 0x0010_0004].map(u32::to_le_bytes);
    let parts = [
        &b"RIFF"[..],
        &(36 + length).to_le_bytes(),
        b"WAVEfmt ",
        format.as_flattened(),
        b"data",
        &length.to_le_bytes(),
        &data,
    ];
    parts.concat()
}

/// One that stays at a level.
fn wav(level: f32, frames: u32) -> Vec<u8> {
    wav_of((0..frames).map(|_| level))
}
