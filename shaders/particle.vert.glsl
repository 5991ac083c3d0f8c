// The twin of src/geometry/pieces/particles: change both together. src/render/particles lays out the table.
const int PARTICLE = 3 << 29;

uniform isampler2D particles;
uniform int particleTick;

// What so much a second comes to in an age. It is rounded down, with no product past 32 bits.
ivec4 gainOf(ivec4 speed, int age) {
  return speed * (age >> 12) + (speed >> 12) * (age & 4095) + (((speed & 4095) * (age & 4095)) >> 12);
}

// Gives a particle's pose and its state, as a sprite's, and the address of its walls. Returns whether it has soft texels.
bool readParticle(int particle, out ivec4 pose, out ivec4 state, out int walls) {
  ivec4 clock = wordsAt(particles, 4 * particle + 2);
  ivec4 notes = wordsAt(particles, 4 * particle + 3);
  int age = particleTick - clock.x;
  ivec4 gains = gainOf(clock, age);
  ivec4 speeds = wordsAt(particles, 4 * particle + 1) + ivec4(0, gains.z, 0, gains.w);
  pose = wordsAt(particles, 4 * particle) + gainOf(speeds, age);
  pose.z = ((pose.z + 64) >> 7) << 7;

  int share = min(gains.y, (1 << 18) - 1);
  ivec2 shadesAndModels = wordsAt(particles, notes.y).xy;
  int shade = (share * (shadesAndModels.x - 1) + (1 << 17)) >> 18;
  int model = (share * shadesAndModels.y) >> 18;
  ivec2 look = wordsAt(particles, notes.y + 1 + shadesAndModels.x + model).xy;
  state = ivec4(look.x, wordsAt(particles, notes.y + 1 + shade).yzw);
  walls = notes.z;
  return look.y != 0;
}
