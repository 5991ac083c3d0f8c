export { FieldError, LIMITS } from './checks.js';
export type { ColorLike } from './color.js';
export type { PointLike } from './points.js';
export { Projection } from './projection.js';
export type { ProjectionOptions, Stagger } from './projection.js';
export type { Corners } from './slope.js';
export type { Box, CellRange, Footprint, Point2, Point3, RampDirection, Rect } from './shapes.js';
export type { Turn } from './turn.js';
