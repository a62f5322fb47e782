import { type Command, Option } from 'commander';
import { baseOption, selectorOption } from '../options.js';
import type { FleetArguments, Session } from '../session.js';
import { colorsFor, progressOn } from '../terminal.js';
import { planAsMarkdown } from './formats/markdown.js';
import { planAsText } from './formats/text.js';
import type { Plan } from './model.js';
import { planWorkspace, refusedPlan } from './plan.js';

const FORMATS = ['text', 'markdown', 'json'] as const;

interface Options extends FleetArguments {
  readonly format: (typeof FORMATS)[number];
  readonly diff?: boolean;
}

const EXAMPLES = `
Examples:
  render plan --diff                                 what the uncommitted edits do, field by field
  render plan --base origin/main --format markdown   a comment for the pull request`;

export function addPlan(program: Command, session: Session): void {
  program
    .command('plan')
    .description('say what the change does to running clusters; writes nothing')
    .argument('[paths...]', 'files or folders whose tenants to plan for (default: the fleet)')
    .addOption(baseOption())
    .addOption(selectorOption())
    .addOption(
      new Option('--format <format>', 'how to print the plan').choices(FORMATS).default('text'),
    )
    .option('--diff', 'in text, show the fields that change, as the other formats always do')
    .addHelpText('after', EXAMPLES)
    .action(async (paths: string[], { base, selector, format, diff = false }: Options) => {
      const plan = await planOf(session, { paths, base, selector, cache: 'read' });
      session.print(formatted(plan, format, diff, session));
    });
}

function formatted(plan: Plan, format: Options['format'], diff: boolean, { io }: Session): string {
  switch (format) {
    case 'json':
      return JSON.stringify(plan, undefined, 2);
    case 'markdown':
      return planAsMarkdown(plan);
    case 'text':
      return planAsText(plan, colorsFor(io.stdout, io.env), diff);
  }
}

/** CI posts the plan on the pull request, so even a run that is refused early must give one. */
async function planOf(session: Session, args: FleetArguments): Promise<Plan> {
  const { report, io } = session;
  const options = { onProgress: progressOn(io.stderr) };
  try {
    const plan = await session.withWorkspace(args, (workspace) =>
      planWorkspace(workspace, options, report),
    );
    if (plan) return plan;
  } catch (error) {
    report.absorb(error);
  }
  return refusedPlan(report);
}
