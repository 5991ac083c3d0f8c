import fog from '../../../shaders/light/fog.glsl?raw';
import light from '../../../shaders/light/light.glsl?raw';
import shadow from '../../../shaders/light/shadow.glsl?raw';
import surface from '../../../shaders/light/surface.glsl?raw';
import terms from '../../../shaders/light/terms.glsl?raw';

export const TERMS = `\n${terms}\n`;

/** The functions for light, shadow and fog. A fragment shader must have declared `art`. */
export const LIGHT_FUNCTIONS = `${TERMS}${shadow}\n${light}\n${fog}\n${surface}\n`;
