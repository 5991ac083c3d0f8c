import { type Hit, type IsoDragEvent, type IsoView, Scene, type Turn } from 'dimetric';
import { IsoCanvas, IsoEntity, IsoLabel, IsoLine, IsoText } from 'dimetric/react';
import { Fragment, StrictMode, useRef, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { links, nodes, zones } from './system.json';

type Nodes = Record<string, { icon: string; x: number; y: number }>;

const scene = new Scene({ background: '#f8fafc', antialias: true });
const opened: Nodes = JSON.parse(localStorage.getItem('diagram') ?? 'null') ?? nodes;

const ZONE = { closed: true, radius: 0.4, width: 0.04 };
const NAME = { height: 0.65, font: '600 system-ui', align: 'start' } as const;
const ARROW = { route: 'grid', radius: 0.3, arrow: 'end', gap: 0.2, width: 0.07 } as const;
const FLOW = { dash: [0.3, 0.15], flow: 0.8 } as const;
const PLINTH = { size: [1.4, 1.4, 0.3], solid: true } as const;

const iconOf = (name: string) => new URL(`./icons/${name}.svg`, import.meta.url).href;
const nodeOf = (hit: Hit | null) => (hit?.entity?.parent ?? hit?.entity)?.id;
const snapped = (value: number) => Math.round(2 * value) / 2;

function Diagram() {
  const view = useRef<IsoView>(null);
  const [steps, setSteps] = useState([opened]);
  const [dragged, setDragged] = useState<Nodes>();
  const [hovered, hover] = useState<string>();
  const [chosen, choose] = useState<string>();
  const [turn, setTurn] = useState(0);
  const last = steps.at(-1)!;
  const colorOf = (id: string) => (id === chosen ? '#fdba74' : id === hovered ? '#bfdbfe' : '#fff');
  const inkOf = (ends: string[]) => (ends.includes(chosen!) ? '#ea580c' : '#475569');

  function drag({ start, atHeight, claimed }: IsoDragEvent) {
    if (!claimed) return;
    const [id, from, to] = [nodeOf(start.hit)!, start.atHeight(0), atHeight(0)];
    const [x, y] = [last[id].x + to.x - from.x, last[id].y + to.y - from.y].map(snapped);
    const near = scene.entitiesIn({ x0: x - 1.5, y0: y - 1.5, x1: x + 1.5, y1: y + 1.5 });
    if (near.some((other) => other.solid && other.id !== id)) return;
    setDragged({ ...last, [id]: { ...last[id], x, y } });
  }
  function drop({ cancelled }: IsoDragEvent) {
    if (dragged && !cancelled) setSteps([...steps, dragged]);
    setDragged(undefined);
  }
  async function download() {
    const blob = await view.current!.toBlob({ fit: true, padding: 24, scale: 2 });
    const link = { href: URL.createObjectURL(blob), download: 'diagram.png' };
    Object.assign(document.createElement('a'), link).click();
  }

  return (
    <>
      <p>
        <button onClick={() => steps.length > 1 && setSteps(steps.slice(0, -1))}>Undo</button>
        <button onClick={() => localStorage.setItem('diagram', JSON.stringify(last))}>Save</button>
        <button onClick={() => setTurn((turn + 1) % 4)}>Turn</button>
        <button onClick={download}>Export</button>
        <output>{chosen ? `${chosen} is selected.` : 'Click or drag a node.'}</output>
      </p>
      <IsoCanvas
        ref={view}
        scene={scene}
        label="The system"
        turn={turn as Turn}
        paused={matchMedia('(prefers-reduced-motion)').matches}
        style={{ cursor: hovered && 'grab' }}
        onHover={({ hit }) => hover(nodeOf(hit))}
        onClick={({ hit }) => choose(nodeOf(hit))}
        onDragStart={({ hit, claim }) => hit?.entity && claim()}
        onDrag={drag}
        onDragEnd={drop}
      >
        {zones.map(({ name, color, corners, nameAt }) => (
          <Fragment key={name}>
            <IsoLine {...ZONE} points={corners} color={`${color}80`} fill={`${color}18`} />
            <IsoText {...NAME} position={nameAt} color={color} text={name} />
          </Fragment>
        ))}
        {links.map((ends) => (
          <IsoLine key={ends.join()} {...ARROW} {...FLOW} points={ends} color={inkOf(ends)} />
        ))}
        {Object.entries(dragged ?? last).map(([id, { icon, x, y }]) => (
          <IsoEntity key={id} id={id} {...PLINTH} position={[x, y]} color={colorOf(id)}>
            <IsoEntity position={[0, 0, 0.3]} image={iconOf(icon)} hitArea="box">
              <IsoLabel className="name">{id}</IsoLabel>
            </IsoEntity>
          </IsoEntity>
        ))}
      </IsoCanvas>
    </>
  );
}

createRoot(document.querySelector('#app')!).render(<StrictMode children={<Diagram />} />);
