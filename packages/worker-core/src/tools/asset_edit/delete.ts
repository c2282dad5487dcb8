import { LIMITS, Refusal } from '@cocos-mcp/contract';
import { blindSpotsOf, causesOf, requireNoBlindSpots } from '../../assets/blind-spots';
import { deleteStep, MAX_NAMED } from '../../assets/delete-step';
import { assetsOf, contentsOf, importedAsset, ownEntry, requireNoLinks } from '../../assets/entries';
import { lookAtAll } from '../../assets/look';
import { describeUser, usersOf } from '../../assets/users';
import { listText, urlsOf } from '../../lists';
import { runWrite } from '../../pipeline/run-write';
import type { Handler } from '../../ports/context';
import type { WriteStep } from '../../ports/write-step';

export const deleteAssets: Handler<'asset_edit.delete'> = async (input, context) => {
  const { project } = context;
  const references = [input.asset].flat();
  if (references.length > LIMITS.operations)
    throw new Refusal('LIMIT_EXCEEDED', `One call deletes at most ${LIMITS.operations} assets.`);
  const named = [
    ...new Map(
      references.map((reference) => ownEntry(project, reference)).map((entry) => [entry.url, entry]),
    ).values(),
  ];
  const folders = new Set(urlsOf(named.filter(({ isFolder }) => isFolder)));
  const goesWithFolder = (url: string): boolean =>
    [...url.matchAll(/\//g)].some(({ index }) => folders.has(url.slice(0, index)));
  const targets = lookAtAll(
    project,
    named.filter(({ url }) => !goesWithFolder(url)),
  );
  for (const target of targets) requireNoLinks(project, target);
  const contents = targets.flatMap((entry) => contentsOf(project, entry));
  // Without its meta, nobody can tell who uses a file.
  if (!input.force) for (const entry of contents) if (!entry.isFolder) importedAsset(project, entry);
  const users = (await usersOf(context, assetsOf(contents))).map(describeUser);
  if (users.length > 0 && !input.force) {
    throw new Refusal(
      'ASSET_IN_USE',
      `${targets.length === 1 ? targets[0]?.url : 'Some of it'} is used by ${listText(users, MAX_NAMED)}.`,
      'asset_query users names the nodes. Remove the uses, or pass force to leave them broken.',
    );
  }
  const files = contents.filter(({ isFolder }) => !isFolder);
  const spots = files.length > 0 ? blindSpotsOf(project, urlsOf(targets)) : [];
  if (!input.force) requireNoBlindSpots(spots, ' force deletes without knowing.');
  const steps: WriteStep[] = [];
  for (const target of targets) steps.push(await deleteStep(context, target, input.force));
  steps[0]?.warnings?.push(...users.map((user) => `${user} is left with a broken reference.`));
  steps[0]?.warnings?.push(...causesOf(spots).map((cause) => `Not searched for uses: ${cause}`));
  return runWrite(context, input, steps);
};
