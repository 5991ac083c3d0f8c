import type { IsoViewElementEvents } from './events.js';
import type { IsoViewElement } from './iso-view-element.js';

/** @inline */
type Settable =
  | 'src'
  | 'mode'
  | 'turn'
  | 'zoom'
  | 'minimap'
  | 'antialias'
  | 'passes'
  | 'scene'
  | 'entities'
  | 'lines'
  | 'texts'
  | 'glide'
  | 'tiled';

/** What `<iso-view>` takes in JSX. React 19 sets these as properties, and adds the listeners. */
export type IsoViewProps = Partial<Pick<IsoViewElement, Settable>> & {
  [Type in keyof IsoViewElementEvents as `on${Type}`]?: (event: IsoViewElementEvents[Type]) => void;
} & {
  controls?: string | boolean;
  id?: string;
  className?: string;
  style?: object;
  key?: string | number | bigint | null;
  ref?: { current: IsoViewElement | null } | ((element: IsoViewElement | null) => void) | null;
  children?: unknown;
};

declare module 'react' {
  namespace JSX {
    interface IntrinsicElements {
      'iso-view': IsoViewProps;
    }
  }
}
