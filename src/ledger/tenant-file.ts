import { memoised } from '../common/collections.js';
import { valueAt } from '../common/data.js';
import { type Problem, Refusal, Report } from '../common/diagnostics/diagnostic.js';
import { toYaml } from '../common/yaml.js';
import { readDocuments, type SourceFile } from '../config/source.js';
import { validate } from '../config/validate.js';
import { readOwnYaml } from './own-yaml.js';
import { LEDGER_FORMAT, type TenantRecord, tenantRecord } from './record.js';

const HEADER =
  '# Written by Tenantry: what was last accepted for this tenant. Commit it, and do not edit it.\n';

export const REPAIR_FIX =
  'Restore the file from Git or, after a merge or rebase, run "render ipam repair --base REF".';

/** A render needs this text twice: for the build's fingerprint, and for the ledger. */
export const formatTenantFile = memoised((record: TenantRecord) => HEADER + toYaml(record));

export function parseTenantFile(name: string, file: SourceFile): TenantRecord {
  const own = file.text.startsWith(HEADER)
    ? readOwnYaml(file.text.slice(HEADER.length))
    : undefined;
  const record = own && tenantRecord.safeParse(own).data;
  return record?.name === name ? record : parseAnyYaml(name, file);
}

/**
 * Reads a file that an editor has laid out differently, or finds the position of the damage in it.
 */
function parseAnyYaml(name: string, file: SourceFile): TenantRecord {
  refuseUnreadable(file);
  const report = new Report();
  const [document] = readDocuments(file, report) ?? [];
  const record = document && validate(tenantRecord, document.data, document.locate, report);
  if (record?.name === name && !report.failed) return record;

  const [problem] = report.diagnostics;
  const owner = valueAt(document?.data, ['name']);
  const mismatch = owner
    ? `The file for tenant "${name}" describes "${owner}".`
    : 'The file is empty.';
  throw new Refusal({
    code: 'ledger-invalid',
    at: problem?.at ?? { file: file.path, line: 1, column: 1 },
    message: problem?.message ?? mismatch,
    fix: REPAIR_FIX,
  });
}

/**
 * Refuses a ledger file of either kind that holds conflict markers, or that a newer release wrote.
 */
export function refuseUnreadable({ path, text }: SourceFile): void {
  const refusal = (offset: number, problem: Problem) =>
    new Refusal({
      ...problem,
      at: { file: path, line: text.slice(0, offset).split('\n').length, column: 1 },
    });

  const conflict = /^(?:<{7}|>{7})/m.exec(text);
  if (conflict) {
    throw refusal(conflict.index, {
      code: 'ledger-conflict',
      message: 'The ledger holds merge conflict markers.',
      fix: 'Run "render ipam repair --base REF", where REF is the branch that you are merging into.',
    });
  }
  const format = /^format: (\d+)$/m.exec(text);
  if (format && Number(format[1]) > LEDGER_FORMAT) {
    throw refusal(format.index, {
      code: 'ledger-too-new',
      message: `The ledger has format ${format[1]}, and this release reads format ${LEDGER_FORMAT}.`,
      fix: 'Upgrade Tenantry.',
    });
  }
}
