import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { Refusal } from '../common/diagnostics/diagnostic.js';
import { count, didYouMean } from '../common/words.js';
import { type Outcome, renderWorkspace } from '../workspace/render.js';
import { acceptOption, baseOption, selectorOption } from './options.js';
import type { FleetArguments, Session } from './session.js';
import { progressOn } from './terminal.js';

interface Options extends FleetArguments {
  readonly accept?: string[];
}

const EXAMPLES = `
Examples:
  render                              render the whole fleet
  render tenants/acme.yaml            render one tenant; fleet-wide rules still hold
  render --check --base origin/main   in CI: fail if the ledger or the output is stale`;

export function addRender(program: Command, session: Session): void {
  program
    .argument('[paths...]', 'files or folders whose tenants to render (default: the fleet)')
    .option('--check', 'write nothing; fail if the ledger or the output is stale or was edited')
    .addOption(baseOption())
    .addOption(selectorOption())
    .addOption(acceptOption().conflicts('check'))
    .addHelpText('after', EXAMPLES)
    .action(async (paths: string[], { check, accept, base, selector }: Options) => {
      refuseMisspeltCommand(program, session, paths);
      if (accept && paths.length === 0 && !selector) {
        program.error(
          'error: --accept applies to named tenants: give their files, a folder such as tenants/, or --selector',
        );
      }
      const onProgress = progressOn(session.io.stderr);
      const args: FleetArguments = {
        paths,
        base,
        selector,
        check,
        cache: check ? 'read' : 'update',
      };
      const outcome = await session.withWorkspace(args, (workspace) =>
        renderWorkspace(workspace, { check, accept, onProgress }, session.report),
      );
      if (!outcome) return;
      const { tenants } = outcome.rendered;
      session.print(check ? `Up to date: ${nameOrCount(tenants)}.` : summaryOf(outcome));
    });
}

/** Whatever is not a command is taken for a path, so `render explian acme` arrives here. */
function refuseMisspeltCommand(program: Command, { io }: Session, [word]: string[]): void {
  if (!word || !/^[a-z-]+$/i.test(word) || existsSync(resolve(io.cwd, word))) return;
  const commands = program.commands.map((command) => command.name());
  const suggestion = didYouMean(word, commands, '');
  if (!suggestion) return;
  throw new Refusal({
    code: 'file-unreadable',
    message: `"${word}" is neither a command nor a file.`,
    fix: suggestion,
  });
}

export function summaryOf(outcome: Outcome): string {
  const { ledger, output, files, outputFolder } = outcome.writes;
  const deleted = [...output].filter((path) => !files.has(path)).length;
  const effects = [
    output.size > deleted && `${count(output.size - deleted, 'file')} written`,
    deleted > 0 && `${count(deleted, 'file')} deleted`,
    ledger.size > 0 && 'ledger updated',
  ].filter(Boolean);
  const tenants = nameOrCount(outcome.rendered.tenants);
  const effect = effects.join(', ') || 'nothing changed';
  return `Rendered ${tenants} into ${outputFolder.describe('.')}: ${effect}.`;
}

/** Names up to three tenants, and counts any more. */
export function nameOrCount(tenants: readonly string[]): string {
  return tenants.length > 0 && tenants.length <= 3
    ? tenants.join(', ')
    : count(tenants.length, 'tenant');
}
