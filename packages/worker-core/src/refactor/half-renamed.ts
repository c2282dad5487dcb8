// A rename can stop between two files. Once the declaration is renamed, the file's move and saved data are left.
import { posix } from 'node:path';
import { Refusal } from '@cocos-mcp/contract';
import type { Project } from '@cocos-mcp/project-model';
import type { ClassInfo, ClassRegistry } from '@cocos-mcp/project-model/classes';
import { findSubject, type Subject } from './rename-code';

export function declares(info: ClassInfo | undefined, member: string): boolean {
  return info !== undefined && (member in info.props || Boolean(info.script?.methods.includes(member)));
}

/** Whether a class has the member from the same base class as `info` has. */
export function sharesMember(
  classes: ClassRegistry,
  info: ClassInfo | undefined,
  id: string,
  member: string,
): boolean {
  if (!info?.script || !declares(info, member)) return false;
  return classes.isA(id, info.id) || sharesMember(classes, classes.byId(info.extends ?? ''), id, member);
}

/** A component is also found by its file, which keeps the old name until after the class has the new one. */
export function refuseNameOfFileAlone({ url, identifier, info }: Subject, from: string, to: string): void {
  if (from !== to && identifier === to && info?.name === to && posix.parse(url).name === from)
    throw new Refusal('UNKNOWN_CLASS', `The class in ${url} is named ${to} already.`);
}

/** The class `to`, if no class has the old name. */
export function renamedClass(project: Project, from: string, to: string): Subject | undefined {
  try {
    return project.classes.find(from).some(({ name }) => name !== to) ? undefined : findSubject(project, to);
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}
