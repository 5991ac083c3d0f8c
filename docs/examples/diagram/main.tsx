import { type Hit, type IsoDragEvent, type IsoView, Scene } from 'dimetric';
import { IsoCanvas, IsoEntity, IsoLabel, IsoLine, IsoText } from 'dimetric/react';
import { StrictMode, useRef, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { links, nodes as firstNodes, zones } from './system.json';

type Nodes = Record<string, { icon: string; at: number[] }>;

const scene = new Scene({ background: '#f8fafc', antialias: true });
for (const { icon } of Object.values(firstNodes)) {
  scene.art.defineImage(icon, { src: new URL(`./icons/${icon}.svg`, import.meta.url).href });
}
const opened: Nodes = JSON.parse(localStorage.getItem('diagram') ?? 'null') ?? firstNodes;

const nodeOf = (hit: Hit | null) => (hit?.entity?.parent ?? hit?.entity)?.id;

async function download(view: IsoView) {
  const href = URL.createObjectURL(await view.toBlob({ fit: true, scale: 3 }));
  Object.assign(document.createElement('a'), { href, download: 'diagram.png' }).click();
}

function Diagram() {
  const view = useRef<IsoView>(null);
  const [steps, setSteps] = useState([opened]);
  const [dragged, setDragged] = useState<Nodes>();
  const [hovered, setHovered] = useState<string>();
  const [chosen, choose] = useState<string>();
  const last = steps.at(-1)!;

  function drag({ start, atHeight, claimed }: IsoDragEvent) {
    if (!claimed) return;
    const [id, from, to] = [nodeOf(start.hit)!, start.atHeight(0), atHeight(0)];
    const at = [to.x - from.x, to.y - from.y].map(
      (by, i) => last[id].at[i] + Math.round(2 * by) / 2,
    );
    setDragged({ ...last, [id]: { ...last[id], at } });
  }
  function drop({ cancelled }: IsoDragEvent) {
    if (dragged && !cancelled) setSteps([...steps, dragged]);
    setDragged(undefined);
  }

  // prettier-ignore
  return (
    <>
      <p>
        <button disabled={steps.length < 2} onClick={() => setSteps(steps.slice(0, -1))}>Undo</button>
        <button onClick={() => localStorage.setItem('diagram', JSON.stringify(last))}>Save</button>
        <button onClick={() => (view.current!.turn = ((view.current!.turn + 1) % 4) as 0)}>Turn</button>
        <button onClick={() => download(view.current!)}>Export</button>
        <span id="status" role="status">{chosen ? `${chosen} is selected.` : 'Click or drag a node.'}</span>
      </p>
      <IsoCanvas
        ref={view} scene={scene} label="The system" style={{ cursor: hovered && 'grab' }}
        onHover={({ hit }) => setHovered(nodeOf(hit))} onClick={({ hit }) => choose(nodeOf(hit))}
        onDragStart={({ hit, claim }) => hit?.entity && claim()} onDrag={drag} onDragEnd={drop}
      >
        {zones.map(({ name, color, x: [x0, x1], y: [y0, y1] }) => [
          <IsoLine
            key="zone" points={[[x0, y0], [x1, y0], [x1, y1], [x0, y1]]} closed radius={0.4}
            width={0.04} color={`${color}80`} fill={`${color}18`}
          />,
          <IsoText key="name" position={[x0 + 0.4, y1 - 0.6]} align="start" height={0.65} font="600 system-ui" color={color}>
            {name}
          </IsoText>,
        ])}
        {links.map((ends) => (
          <IsoLine
            key={ends.join()} points={ends} route="grid" radius={0.3} arrow="end" gap={0.2} width={0.08}
            dash={[0.3, 0.15]} flow={0.8} color={ends.includes(chosen!) ? '#ea580c' : '#475569'}
          />
        ))}
        {Object.entries(dragged ?? last).map(([id, { icon, at: [x, y] }]) => (
          <IsoEntity
            key={id} id={id} position={[x, y]} size={[1.4, 1.4, 0.3]} solid
            color={id === chosen ? '#fdba74' : id === hovered ? '#bfdbfe' : '#ffffff'}
          >
            <IsoEntity position={[0.1, 0.1, 0.3]} image={icon} hitArea="box" />
            <IsoLabel className="name" offset={[0, -44]}>{id}</IsoLabel>
          </IsoEntity>
        ))}
      </IsoCanvas>
    </>
  );
}

createRoot(document.querySelector('#app')!).render(<StrictMode children={<Diagram />} />);
