/** What is wrong with a saved scene or prefab, judged on the bare JSON and by nothing of the product. */
export function faultsOf(text: string): string[] {
  const elements = JSON.parse(text);
  const faults = [];
  const at = (link) => elements[link?.__id__];
  const reached = new Set([0]);
  const follow = (value) => {
    if (value === null || typeof value !== 'object') return;
    if (!('__id__' in value)) Object.values(value).forEach(follow);
    else if (!at(value)) faults.push(`link to ${value.__id__}`);
    else reached.add(value.__id__);
  };
  for (const index of reached) follow(elements[index]);
  if (reached.size !== elements.length) faults.push('unreachable elements');

  const inPrefab = elements[0].__type__ === 'cc.Prefab';
  const listed = (at(elements[1]._prefab)?.nestedPrefabInstanceRoots ?? []).map(at);
  const ids = [];
  const stubs = [];
  const identify = (element, info) => ids.push(inPrefab ? at(info)?.fileId : element._id);
  const visit = (node, mounted) => {
    const instance = at(at(node._prefab)?.instance);
    if (instance) {
      stubs.push(node);
      if (listed.includes(node) && listed.indexOf(node) < listed.indexOf(mounted))
        faults.push('listed before its host');
      ids.push(instance.fileId);
      if (!mounted && !listed.includes(node)) faults.push('an unlisted instance');
      const isMine = (element) => at(element.__editorExtras__?.mountedRoot) === node;
      for (const child of (instance.mountedChildren ?? []).flatMap((info) => at(info).nodes).map(at)) {
        if (!isMine(child)) faults.push(`mountedRoot of ${child._name}`);
        visit(child, node);
      }
      for (const component of (instance.mountedComponents ?? [])
        .flatMap((info) => at(info).components)
        .map(at)) {
        if (!isMine(component)) faults.push(`mountedRoot of ${component.__type__}`);
        identify(component, component.__prefab);
      }
      return;
    }
    identify(node, node._prefab);
    for (const component of (node._components ?? []).map(at)) {
      if (at(component.node) !== node) faults.push(`node of ${component.__type__}`);
      identify(component, component.__prefab);
    }
    for (const child of node._children.map(at)) {
      if (at(child._parent) !== node) faults.push(`parent of ${child._name}`);
      if (child.__editorExtras__?.mountedRoot) faults.push(`${child._name} is marked as mounted`);
      visit(child, mounted);
    }
  };
  visit(elements[1], false);
  if (ids.some((id) => !id)) faults.push('a missing id');
  if (new Set(ids).size !== ids.length) faults.push('a repeated id');
  if (listed.some((stub) => !stubs.includes(stub))) faults.push('a listed instance that is not in the tree');
  return faults;
}
