import { IsoCanvas, IsoEntity, IsoLabel } from 'dimetric/react';
import { StrictMode, useEffect, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { makeOffice, peopleAt } from './office.js';

function FloorPlan() {
  const [office] = useState(makeOffice);
  const [people, setPeople] = useState(() => peopleAt(0));
  const [chosenId, choose] = useState<string>();
  const chosen = people.find(({ id }) => id === chosenId);

  useEffect(() => {
    const timer = setInterval(() => setPeople(peopleAt(performance.now() / 1000)), 100);
    return () => clearInterval(timer);
  }, []);

  return (
    <>
      <p>
        Zoom with Ctrl and the wheel, or with a pinch.{' '}
        <span id="status">{chosen ? `Following ${chosen.id}.` : 'Click on a person.'}</span>
      </p>
      <IsoCanvas
        className="plan"
        label="The office"
        scene={office}
        entities={people}
        glide={0.1}
        onEntityClick={({ hit }) => choose(hit.entity.id)}
        onTileClick={() => choose(undefined)}
      >
        {chosen && (
          <IsoEntity
            key={chosen.id}
            position={chosen.position}
            glide={0.1}
            size={[1, 1, 0]}
            color="black"
            pickable={false}
          >
            <IsoLabel at={chosen.id} className="name">
              {chosen.id}
            </IsoLabel>
          </IsoEntity>
        )}
      </IsoCanvas>
    </>
  );
}

createRoot(document.querySelector('#app')!).render(
  <StrictMode>
    <FloorPlan />
  </StrictMode>,
);
