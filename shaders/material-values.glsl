// What the code from src/render/gpu/material-code.ts needs. That code comes next, and then material.glsl.
uniform isampler2D extras;
uniform int ticks;
// Of its record's extras.
int materialAddress;

vec4 cutOut(vec4 color, float alpha) {
  return vec4(color.rgb, color.a > 0.5 * alpha ? alpha : 0.0);
}
