// Where the records' origin lies.
uniform vec2 recordsOrigin;

// An entity's flash, or else the cell that owns the piece; and `recordsOrigin`.
flat out ivec3 extra;
