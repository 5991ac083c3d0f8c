import 'dimetric/element';
import { StrictMode, useEffect, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { makeOffice, peopleAt } from './office.js';

function FloorPlan() {
  const [office] = useState(makeOffice);
  const [people, setPeople] = useState(() => peopleAt(0));
  const [chosen, setChosen] = useState<string>();

  useEffect(() => {
    const timer = setInterval(() => setPeople(peopleAt(performance.now() / 1000)), 100);
    return () => clearInterval(timer);
  }, []);

  return (
    <>
      <iso-view
        aria-label="The office"
        scene={office}
        glide={0.1}
        entities={people.map((one) => (one.id === chosen ? { ...one, color: '#000000' } : one))}
        onentityclick={({ detail }) => setChosen(detail.hit.entity.id)}
      >
        {chosen && <b data-entity={chosen}>{chosen}</b>}
      </iso-view>
      <p id="status">{chosen ? `Following ${chosen}.` : 'Zoom in, and click on a person.'}</p>
    </>
  );
}

createRoot(document.querySelector('#app')!).render(
  <StrictMode>
    <FloorPlan />
  </StrictMode>,
);
