#pragma once

namespace optruth::cpu {

// The exact square root of a^2 + b^2, rounded once. The C library's hypot may be a unit off.
float magnitude(float a, float b);
double magnitude(double a, double b);

}  // namespace optruth::cpu
