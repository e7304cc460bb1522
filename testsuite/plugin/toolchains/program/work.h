long negate (long value);
long work (long (*transform) (long), unsigned rounds, unsigned divisor);
