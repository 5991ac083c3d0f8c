export const REPORT_STYLE = /* css */ `
:root {
  color-scheme: light dark;
  --line: #8884;
  --accent: #0a84ff;
  font:
    15px/1.4 system-ui,
    sans-serif;
}
* { box-sizing: border-box; }
body {
  display: grid;
  grid-template: auto minmax(0, 1fr) / minmax(0, 1fr) 24rem;
  gap: 1rem;
  height: 100dvh;
  margin: 0;
  padding: 1rem;
}
header { grid-column: 1 / -1; }
h1 { margin: 0; font-size: 1.3rem; overflow-wrap: anywhere; }
p { margin: 0.25rem 0; }
small { opacity: 0.75; }

main {
  display: grid;
  grid-template: minmax(0, 1fr) / repeat(2, minmax(0, 1fr));
  gap: 1rem;
}
main.wide { grid-template: repeat(2, minmax(0, 1fr)) / minmax(0, 1fr); }
figure { display: grid; grid-template-rows: 1.6rem minmax(0, 1fr); margin: 0; }
figcaption {
  display: flex;
  gap: 0.75rem;
  align-items: center;
  font-weight: 600;
}
figcaption input { flex: 1; min-width: 0; }
svg {
  width: 100%;
  height: 100%;
  border: 1px solid var(--line);
  background: repeating-conic-gradient(#8882 0 25%, transparent 0 50%) 0 0 / 16px 16px;
}
#both { cursor: ew-resize; touch-action: none; }
image { image-rendering: pixelated; }
.pale { filter: grayscale(1); opacity: 0.35; }
.highlight { fill: #00e5ff; shape-rendering: crispEdges; }
#divider,
.frame,
.halo {
  fill: none;
  stroke: var(--accent);
  stroke-width: 2px;
  vector-effect: non-scaling-stroke;
}
.frame { stroke: #00e5ff; }
.halo { stroke: #000; stroke-width: 6px; }

aside { overflow-y: auto; }
button {
  display: grid;
  grid-template-columns: minmax(0, 1fr) auto;
  gap: 0 0.75rem;
  width: 100%;
  padding: 0.5rem;
  border: 0;
  border-top: 1px solid var(--line);
  background: none;
  color: inherit;
  font: inherit;
  text-align: left;
  overflow-wrap: anywhere;
  cursor: pointer;
}
button:hover { background: #8882; }
button[aria-pressed='true'] { background: #0062cc; color: #fff; }
button small { grid-column: 1 / -1; }

/* Only the list scrolls, so the pictures stay in view. */
@media (max-width: 50rem) {
  body { grid-template: auto minmax(0, 2fr) minmax(0, 1fr) / minmax(0, 1fr); gap: 0.5rem; }
}
@media (max-width: 30rem) {
  main { grid-template: repeat(2, minmax(0, 1fr)) / minmax(0, 1fr); gap: 0; }
}
`;
