import { IntList, sizesToEnds } from '../../math/lists.js';

const NONE = -1;

/** Tarjan's strongly connected components, with explicit stacks so that no chain is too long. */
export class Components {
  count = 0;
  /** The nodes, component by component. What is behind comes first; otherwise lower nodes do. */
  readonly order = new IntList();
  /** Each node's component, numbered in that order. */
  readonly of = new IntList();

  private readonly starts = new IntList();
  private readonly targets = new IntList();
  private readonly cursors = new IntList();
  private readonly visits = new IntList();
  private readonly lowest = new IntList();
  private readonly path = new IntList();
  private readonly open = new IntList();

  /** Edge `i` says that node `behind[i]` is drawn before node `front[i]`. */
  find(nodeCount: number, behind: IntList, front: IntList): void {
    this.listEdges(nodeCount, behind, front);
    const { path, open } = this;
    const starts = this.starts.data;
    const targets = this.targets.data;
    const cursors = this.cursors.reset(nodeCount, 0);
    const visits = this.visits.reset(nodeCount, NONE);
    const lowest = this.lowest.reset(nodeCount, 0);
    const component = this.of.reset(nodeCount, NONE);
    this.order.length = 0;
    this.count = 0;

    let visited = 0;
    for (let root = 0; root < nodeCount; root++) {
      if (visits[root] === NONE) path.push(root);
      while (path.length > 0) {
        const node = path.data[path.length - 1];
        if (visits[node] === NONE) {
          visits[node] = lowest[node] = visited++;
          cursors[node] = starts[node];
          open.push(node);
        }
        // The cursor stays on an edge while its target is explored, and reads the result afterwards.
        const end = starts[node + 1];
        let edge = cursors[node];
        for (; edge < end && visits[targets[edge]] !== NONE; edge++) {
          const target = targets[edge];
          if (component[target] === NONE && lowest[target] < lowest[node])
            lowest[node] = lowest[target];
        }
        cursors[node] = edge;
        if (edge < end) {
          path.push(targets[edge]);
        } else {
          path.pop();
          if (lowest[node] === visits[node]) this.close(node);
        }
      }
    }
  }

  private close(root: number): void {
    for (let member = NONE; member !== root;) {
      member = this.open.pop();
      this.of.data[member] = this.count;
      this.order.push(member);
    }
    this.count++;
  }

  private listEdges(nodeCount: number, behind: IntList, front: IntList): void {
    const starts = this.starts.reset(nodeCount + 1, 0);
    for (let edge = 0; edge < front.length; edge++) starts[front.data[edge]]++;
    const targets = this.targets.reset(sizesToEnds(starts, nodeCount), 0);
    for (let edge = front.length - 1; edge >= 0; edge--)
      targets[--starts[front.data[edge]]] = behind.data[edge];
  }
}
