import table from '../../data/engine-exports.json';

let modules: Map<string, string> | undefined;

/** The module that brings an export of `cc`: empty when it is always there, and nothing when `cc` has no such value. */
export function moduleOfExport(name: string): string | undefined {
  modules ??= new Map(
    Object.entries(table).flatMap(([module, names]) =>
      names.split(' ').map((each) => [each, module] as const),
    ),
  );
  return modules.get(name);
}

/** For a `__type__` such as `cc.Button`, `sp.Skeleton` or `cc.animation.AnimationController`. */
export function moduleOfClass(type: string): string | undefined {
  if (type === 'cc.animation.AnimationController') return 'marionette';
  const [space = '', name = ''] = type.split('.');
  return name === '' ? undefined : moduleOfExport(space === 'cc' ? name : space);
}
