'use client';

export type { IsoCanvasHandlers, IsoEntityHandlers, IsoHandlers } from './events.js';
export { useIsoScene, useIsoView } from './host.js';
export { IsoCanvas, type IsoCanvasProps } from './iso-canvas.js';
export { IsoEntity, type IsoEntityProps } from './iso-entity.js';
export { IsoLabel, type IsoLabelProps } from './iso-label.js';
export { IsoLight, IsoLighting, type IsoLightProps } from './iso-light.js';
export { IsoLine, type IsoLineProps, IsoText, type IsoTextProps } from './iso-mark.js';
export { IsoOverlay, type IsoOverlayProps } from './iso-overlay.js';
