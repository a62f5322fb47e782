import { Command, CommanderError } from 'commander';
import { isSystemError } from '../common/files.js';
import { addDefaults } from './defaults.js';
import { addExplain } from './explain/command.js';
import { addHibernate } from './hibernate.js';
import { addImport } from './import/command.js';
import { addInit } from './init/command.js';
import { addIpam } from './ipam/command.js';
import { addList } from './list/command.js';
import { addPlan } from './plan/command.js';
import { addPrerequisites } from './prerequisites/command.js';
import { addMove } from './procedures/move.js';
import { addResize } from './procedures/resize.js';
import { addRotate } from './procedures/rotate.js';
import { addPublish } from './publish/command.js';
import { addRender } from './render.js';
import { addHtmlReport } from './report/command.js';
import { addRetire } from './retire.js';
import { addSchema } from './schema.js';
import { type Io, Session } from './session.js';
import { addStatus } from './status/command.js';
import { printDiagnostics } from './terminal.js';
import { VERSION } from './version.js';

export { serve } from '../workspace/threads/serve.js';

const COMMANDS = [
  addRender,
  addInit,
  addPlan,
  addPublish,
  addMove,
  addResize,
  addRotate,
  addHibernate,
  addRetire,
  addDefaults,
  addIpam,
  addList,
  addExplain,
  addPrerequisites,
  addStatus,
  addHtmlReport,
  addImport,
  addSchema,
];

const EXIT = { success: 0, refused: 1, usage: 2 };

export function createProgram(session: Session): Command {
  const { stdout, stderr } = session.io;
  const program = new Command('render')
    .description('Render Kubernetes tenant clusters as plain manifests for Flux or Argo CD.')
    .version(VERSION)
    .enablePositionalOptions()
    .helpCommand(true)
    .exitOverride()
    .configureOutput({
      writeOut: (text) => stdout.write(text),
      writeErr: (text) => stderr.write(text),
    });
  for (const add of COMMANDS) add(program, session);
  return program;
}

/** Runs one command line and gives its exit code. */
export async function main(args: readonly string[], io: Io): Promise<number> {
  const session = new Session(io);
  try {
    await createProgram(session).parseAsync(args, { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.success : EXIT.usage;
    if (isSystemError(error)) {
      session.report.error({
        code: 'write-failed',
        message: `${error.message}.`,
        fix: 'Remove the cause and run the command again: it finishes the job.',
      });
    } else {
      session.report.absorb(error);
    }
  }
  printDiagnostics(session);
  return session.report.failed || session.failed ? EXIT.refused : EXIT.success;
}
