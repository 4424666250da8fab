const PI = 3.14159265359;
const MAX_RADIANCE = 60000.0; // Stays finite in a half float.
