// Follows three's own fog in a host's material. See src/render/mesh-fog.ts.
// A little way into the surface, so that a face on a cell's edge takes the fog of the cell behind it.
placeInFog = ((mvPosition.xyz - viewMatrix[3].xyz - vec3(0.0, 0.0, 1.0 / 256.0)) * mat3(viewMatrix)).xz;
