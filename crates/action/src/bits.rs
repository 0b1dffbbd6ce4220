//! Floats as their bits, which can be hashed, and which every format stores exactly.
//!
//! JSON has no infinity or NaN, and its readers may round a number differently from its writer.

/// A float, or an array of them.
pub(crate) trait Floats {
    type Bits;

    /// Floats that are equal get the same bits. So do all NaNs, whose bits differ between targets.
    fn bits(&self) -> Self::Bits;

    #[cfg(feature = "serde")]
    fn with_bits(bits: Self::Bits) -> Self;
}

macro_rules! floats {
    ($float:ident, $bits:ty) => {
        impl Floats for $float {
            type Bits = $bits;

            fn bits(&self) -> $bits {
                // Adding zero turns -0.0 into 0.0.
                let number = if self.is_nan() { Self::NAN } else { self + 0.0 };
                number.to_bits()
            }

            #[cfg(feature = "serde")]
            fn with_bits(bits: $bits) -> Self {
                Self::from_bits(bits)
            }
        }
    };
}

floats!(f32, u32);
floats!(f64, u64);

impl<const N: usize> Floats for [f32; N] {
    type Bits = [u32; N];

    fn bits(&self) -> [u32; N] {
        self.map(|number| number.bits())
    }

    #[cfg(feature = "serde")]
    fn with_bits(bits: [u32; N]) -> Self {
        bits.map(f32::from_bits)
    }
}

#[cfg(feature = "serde")]
pub(crate) fn serialize<T: Floats<Bits: serde::Serialize>, S: serde::Serializer>(
    floats: &T,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serde::Serialize::serialize(&floats.bits(), serializer)
}

#[cfg(feature = "serde")]
pub(crate) fn deserialize<
    'de,
    T: Floats<Bits: serde::Deserialize<'de>>,
    D: serde::Deserializer<'de>,
>(
    deserializer: D,
) -> Result<T, D::Error> {
    serde::Deserialize::deserialize(deserializer).map(T::with_bits)
}
