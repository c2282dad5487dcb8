import { crateFbx } from '@test/models';
import { afterEach, expect, it, vi } from 'vitest';
import { ModelError } from '../../src';
import type { Asset } from '../../src/kinds';
import { scratchProject } from '../scratch-project';

afterEach(() => {
  vi.useRealTimers();
});

it('reads a model again once another program has let go of it, and then keeps it', () => {
  const project = scratchProject({ 'Crate.fbx': crateFbx() });
  const read = () => {
    project.refresh();
    return project.models.read(project.assets.byUrl('db://assets/Crate.fbx') as Asset);
  };
  // Only a file whose time stamps can be trusted is kept.
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 60_000 });
  const bytes = vi.spyOn(project.files, 'bytes').mockImplementationOnce((_path, name) => {
    throw new ModelError('UNREADABLE_FILE', `Cannot read ${name}: EBUSY.`);
  });
  expect(read()).toBe('Cannot read db://assets/Crate.fbx: EBUSY.');
  const imported = read();
  expect(imported).toHaveProperty('prefab');
  expect(read()).toBe(imported);
  expect(bytes).toHaveBeenCalledTimes(2);
});
