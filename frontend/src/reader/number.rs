//! The syntax of numbers (R7RS 7.1.1). As in `string->number`, any radix may have a point.

use crate::syntax::{Number, Real};
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Pow, ToPrimitive, Zero};

/// The largest power of ten that an exact decimal such as `#e1e400` may ask for.
const MAX_EXACT_EXPONENT: u32 = 100_000;

pub enum NumberError {
    /// The text is something else, perhaps an identifier.
    NotANumber,
    /// The text has the form of a number, but no value.
    Invalid(&'static str),
}

use NumberError::{Invalid, NotANumber};

#[derive(Clone, Copy, PartialEq)]
enum Exactness {
    Exact,
    Inexact,
}

#[derive(Clone, Copy)]
struct Notation {
    radix: u32,
    exactness: Option<Exactness>,
}

pub fn parse(text: &str) -> Result<Number, NumberError> {
    if !text.starts_with(|first: char| first.is_ascii_digit() || "+-.#".contains(first)) {
        return Err(NotANumber);
    }
    let text = text.to_ascii_lowercase();
    let mut rest = text.as_str();
    let (mut radix, mut exactness) = (None, None);
    while let [b'#', letter, ..] = rest.as_bytes() {
        match (letter, radix, exactness) {
            (b'b', None, _) => radix = Some(2),
            (b'o', None, _) => radix = Some(8),
            (b'd', None, _) => radix = Some(10),
            (b'x', None, _) => radix = Some(16),
            (b'e', _, None) => exactness = Some(Exactness::Exact),
            (b'i', _, None) => exactness = Some(Exactness::Inexact),
            _ => return Err(NotANumber),
        }
        rest = &rest[2..];
    }
    Notation { radix: radix.unwrap_or(10), exactness }.complex(rest)
}

impl Notation {
    fn complex(self, text: &str) -> Result<Number, NumberError> {
        if let Some((magnitude, angle)) = text.split_once('@') {
            return self.polar(self.real(magnitude)?, self.real(angle)?);
        }
        let Some(parts) = text.strip_suffix('i') else {
            return self.real(text).map(Number::Real);
        };
        // The sign of the imaginary part is the last one that does not belong to an exponent.
        for (sign, _) in parts.rmatch_indices(['+', '-']).take(2) {
            let (real, imaginary) = match parts.split_at(sign) {
                ("", imaginary) => ("0", imaginary),
                both => both,
            };
            let imaginary = match imaginary {
                "+" => "1",
                "-" => "-1",
                digits => digits,
            };
            match (self.real(real), self.real(imaginary)) {
                (Err(NotANumber), _) | (_, Err(NotANumber)) => {}
                (real, imaginary) => return Ok(rectangular(real?, imaginary?)),
            }
        }
        Err(NotANumber)
    }

    fn polar(self, magnitude: Real, angle: Real) -> Result<Number, NumberError> {
        if is_exact_zero(&magnitude) || is_exact_zero(&angle) {
            return Ok(Number::Real(magnitude));
        }
        let (magnitude, angle) = (to_float(&magnitude), to_float(&angle));
        Ok(rectangular(self.float(magnitude * angle.cos())?, self.float(magnitude * angle.sin())?))
    }

    fn real(self, text: &str) -> Result<Real, NumberError> {
        match text {
            "+inf.0" => self.float(f64::INFINITY),
            "-inf.0" => self.float(f64::NEG_INFINITY),
            "+nan.0" | "-nan.0" => self.float(f64::NAN),
            _ => match text.strip_prefix('-') {
                Some(digits) => Ok(match self.unsigned(digits)? {
                    Real::Exact(value) => Real::Exact(-value),
                    Real::Inexact(value) => Real::Inexact(-value),
                }),
                None => self.unsigned(text.strip_prefix('+').unwrap_or(text)),
            },
        }
    }

    fn unsigned(self, text: &str) -> Result<Real, NumberError> {
        if let Some((numerator, denominator)) = text.split_once('/') {
            let (numerator, denominator) = (self.integer(numerator)?, self.integer(denominator)?);
            return self.ratio(numerator, denominator);
        }
        match self.integer(text) {
            Err(NotANumber) if self.radix == 10 => self.decimal(text),
            Err(NotANumber) => self.positional(text),
            integer => Ok(self.rational(integer?.into())),
        }
    }

    fn ratio(self, numerator: BigInt, denominator: BigInt) -> Result<Real, NumberError> {
        if !denominator.is_zero() {
            return Ok(self.rational(BigRational::new(numerator, denominator)));
        }
        match self.exactness {
            Some(Exactness::Inexact) if numerator.is_zero() => Ok(Real::Inexact(f64::NAN)),
            Some(Exactness::Inexact) => Ok(Real::Inexact(f64::INFINITY)),
            _ => Err(Invalid("its denominator is zero")),
        }
    }

    /// Digits around a point, in a radix that has no exponents.
    fn positional(self, text: &str) -> Result<Real, NumberError> {
        let (whole, fraction) = text.split_once('.').ok_or(NotANumber)?;
        let digits = self.integer(&format!("{whole}{fraction}"))?;
        let exactness = self.exactness.or(Some(Exactness::Inexact));
        Self { exactness, ..self }.ratio(digits, BigInt::from(self.radix).pow(fraction.len()))
    }

    fn integer(self, text: &str) -> Result<BigInt, NumberError> {
        if !text.chars().all(|digit| digit.is_digit(self.radix)) {
            return Err(NotANumber);
        }
        BigInt::parse_bytes(text.as_bytes(), self.radix).ok_or(NotANumber)
    }

    fn decimal(self, text: &str) -> Result<Real, NumberError> {
        let (mantissa, exponent) =
            text.split_once(['e', 's', 'f', 'd', 'l']).unwrap_or((text, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let digits = self.integer(&format!("{whole}{fraction}"))?;
        let nearest = format!("{mantissa}e{exponent}").parse().map_err(|_| NotANumber)?;
        if self.exactness != Some(Exactness::Exact) {
            return Ok(Real::Inexact(nearest));
        }
        match exponent.parse::<i32>() {
            Ok(exponent) if exponent.unsigned_abs() <= MAX_EXACT_EXPONENT => {
                let ten = BigRational::from(BigInt::from(10));
                Ok(Real::Exact(ten.pow(exponent - fraction.len() as i32) * digits))
            }
            _ => Err(Invalid("its exponent is too large for an exact number")),
        }
    }

    fn rational(self, value: BigRational) -> Real {
        let exact = Real::Exact(value);
        match self.exactness {
            Some(Exactness::Inexact) => Real::Inexact(to_float(&exact)),
            _ => exact,
        }
    }

    fn float(self, value: f64) -> Result<Real, NumberError> {
        match self.exactness {
            Some(Exactness::Exact) => {
                BigRational::from_float(value).map(Real::Exact).ok_or(Invalid("it cannot be exact"))
            }
            _ => Ok(Real::Inexact(value)),
        }
    }
}

fn rectangular(real: Real, imaginary: Real) -> Number {
    match (&real, &imaginary) {
        _ if is_exact_zero(&imaginary) => Number::Real(real),
        (Real::Exact(_), Real::Exact(_)) => Number::Complex(real, imaginary),
        _ => Number::Complex(Real::Inexact(to_float(&real)), Real::Inexact(to_float(&imaginary))),
    }
}

fn is_exact_zero(real: &Real) -> bool {
    matches!(real, Real::Exact(value) if value.is_zero())
}

fn to_float(real: &Real) -> f64 {
    match real {
        Real::Exact(value) => value.to_f64().expect("a ratio with a denominator is never NaN"),
        Real::Inexact(value) => *value,
    }
}
