import fog from '../../../shaders/light/fog.glsl?raw';
import light from '../../../shaders/light/light.glsl?raw';
import shadow from '../../../shaders/light/shadow.glsl?raw';
import terms from '../../../shaders/light/terms.glsl?raw';

/** How a shader comes by its terms. */
type Passing = 'uniform' | 'flat in' | 'flat out';

export function termsAs(passing: Passing): string {
  return `\n#define TERMS ${passing}\n${terms}\n`;
}

/** The functions for light, shadow and fog. A fragment shader must have declared `art`. */
export function lightFunctions(passing: Passing): string {
  return `${termsAs(passing)}${shadow}\n${light}\n${fog}\n`;
}
