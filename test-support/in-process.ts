import { errorReply, PERMISSIONS, validateCall } from '@cocos-mcp/contract';
import { Project } from '@cocos-mcp/project-model';
import { FileHost, type Host, runAction } from '@cocos-mcp/worker-core';
import { type Agent, answerOf, okOf } from './agent';

/** Actions with no Manager between, for tests that make thousands of calls or need a faulty host. */
export function inProcess(
  root: string,
  makeHost: (project: Project) => Host = (project: Project): Host => new FileHost(project),
): Pick<Agent, 'call' | 'ok'> {
  const project = new Project(root);
  const context = { project, host: makeHost(project), permissions: new Set(PERMISSIONS), progress() {} };
  const call: Agent['call'] = async (name, args = {}) => {
    const [tool = '', action] = name.split('.');
    const reply = await Promise.resolve(JSON.stringify({ action, projectId: 'in-process', ...args }))
      .then((sent) => runAction(context, name, validateCall(tool, JSON.parse(sent)).input))
      .catch(errorReply);
    return answerOf(reply);
  };
  return { call, ok: okOf(call) };
}
