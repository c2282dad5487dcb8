export type Choice = 'ours' | 'theirs';
export type Side = Choice | 'base';
export type Three<Item> = Record<Side, Item>;

export const CHOICES: readonly Choice[] = ['ours', 'theirs'];

export function ofEach<Item>(make: (side: Side) => Item): Three<Item> {
  return { base: make('base'), ours: make('ours'), theirs: make('theirs') };
}

export function opposite(choice: Choice): Choice {
  return choice === 'ours' ? 'theirs' : 'ours';
}
