import { broadcast } from './bus';

const selected = new Map<string, string[]>();

function getSelected(type: string): string[] {
  return [...(selected.get(type) ?? [])];
}

function select(type: string, uuids: string | string[]): void {
  for (const uuid of [uuids].flat()) {
    selected.set(type, [...new Set([...getSelected(type), uuid])]);
    broadcast('selection:select', type, uuid, getSelected(type));
  }
}

function unselect(type: string, uuids: string | string[]): void {
  for (const uuid of [uuids].flat().filter((one) => getSelected(type).includes(one))) {
    selected.set(
      type,
      getSelected(type).filter((other) => other !== uuid),
    );
    broadcast('selection:unselect', type, uuid, getSelected(type));
  }
}

function clear(type: string): void {
  unselect(type, getSelected(type));
}

export const Selection = {
  select,
  unselect,
  clear,
  getSelected,
  update(type: string, uuids: string[]): void {
    clear(type);
    select(type, uuids);
  },
};
