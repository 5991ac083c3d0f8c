// Follows three's own fog in a host's material. See src/render/mesh-fog.ts.
vec4 cellFog = smoothFogOf(placeInFog, floor(placeInFog));
vec4 cellFogColor = sRGBTransferEOTF(vec4(cellFog.rgb / max(cellFog.a, 1e-6), 1.0));
gl_FragColor.rgb = mix(gl_FragColor.rgb, linearToOutputTexel(cellFogColor).rgb, cellFog.a);
