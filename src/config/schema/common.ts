import * as z from 'zod';
import { type DataMap, isMap } from '../../common/data.js';
import type { Code } from '../../common/diagnostics/codes.js';
import { amountOf, QUANTITY } from '../../common/quantity.js';
import { HAS_PLACEHOLDER } from '../placeholders.js';

// The message of a check is shown as the fix, after a sentence that names the field and the value found.

export const API_VERSION = 'tenantry.dev/v1alpha1';

/** Options for `.refine()`, for a check that has a diagnostic code of its own. */
export function refusedAs(code: Code, fix: string) {
  return { error: fix, params: { code } };
}

const LABEL = '[a-z0-9](?:[-a-z0-9]{0,61}[a-z0-9])?';
const DOMAIN = `${LABEL}(?:\\.${LABEL})*`;
const LABEL_VALUE = '[A-Za-z0-9](?:[-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?';
const whole = (pattern: string) => new RegExp(`^${pattern}$`);

/** Text on one line, with no white space around it. */
export const text = z
  .string()
  .regex(/^[^\s\p{Cc}](?:\P{Cc}*[^\s\p{Cc}])?$/u, 'Write some text, on one line.');

export const dnsLabel = z
  .string()
  .regex(
    whole(LABEL),
    'Use up to 63 lower-case letters, digits and dashes, with no dash at either end.',
  );

/** A host name, or the name of most Kubernetes objects. */
export const dnsName = z
  .string()
  .max(253)
  .regex(
    whole(DOMAIN),
    'Use lower-case letters, digits, dashes and dots, with a letter or digit at both ends.',
  );

export const labelKey = z
  .string()
  .regex(
    whole(`(?:(?=[^/]{1,253}/)${DOMAIN}/)?${LABEL_VALUE}`),
    'Use an optional DNS prefix and "/", then up to 63 letters, digits, "-", "_" and ".", with a letter or digit at both ends.',
  );

export const labelValue = z
  .string()
  .regex(
    whole(`(?:${LABEL_VALUE})?`),
    'Use up to 63 letters, digits, "-", "_" and ".", with a letter or digit at both ends.',
  );

/** Lets text with a placeholder through. It is held to `schema` once that has been filled in. */
export function orPlaceholder(schema: z.ZodString) {
  return z.union([schema, z.string().regex(HAS_PLACEHOLDER)], 'Write text.');
}

export const labels = z.record(labelKey, labelValue);
export const annotations = z.record(labelKey, z.string());
export const port = z.int().min(1).max(65535);

export const certificates = z
  .string()
  .regex(
    /^\s*(?:-----BEGIN CERTIFICATE-----[\sA-Za-z0-9+/=]+-----END CERTIFICATE-----\s*)+$/,
    'Give certificates in PEM form and nothing else: never a private key.',
  );

export const kubernetesVersion = z
  .string('Write a version in full, such as v1.34.3.')
  .regex(
    /^v?1\.(?:0|[1-9]\d{0,3})\.(?:0|[1-9]\d{0,3})$/,
    'Write a version in full, such as v1.34.3.',
  )
  .overwrite((version) => version.replace(/^v?/, 'v'));

export const SIZE_FIX = 'Write a size with its unit, such as 16Gi.';

/** An amount of memory or disk. Decimal units are refused: `16G` is 7 % less than the `16Gi` that was meant. */
export const byteSize = z.string(SIZE_FIX).regex(/^[1-9]\d{0,8}[KMGT]i$/, {
  error: ({ input }) => {
    const [, amount, unit = ''] = /^(\d+) ?([KMGT])i?B?$/i.exec(String(input)) ?? [];
    const meant = amount ? `${amount}${unit.toUpperCase()}i` : '16Gi';
    return `Write a whole number and a binary unit (Ki, Mi, Gi or Ti), such as ${meant}. Decimal units are smaller.`;
  },
});

const CPU_FIX = 'Write cores, such as 2, or millicores, such as 500m.';

/** CPU for a container, in the form that the API server stores. */
export const cpuAmount = z
  .union(
    [
      z.number().min(0.001).max(10_000),
      z
        .string()
        .regex(QUANTITY, CPU_FIX)
        .regex(/[\dm]$/, CPU_FIX),
    ],
    CPU_FIX,
  )
  .transform((cpu) => {
    const millicores = Math.round(amountOf(cpu) * 1000);
    return millicores % 1000 === 0 ? String(millicores / 1000) : `${millicores}m`;
  });

/** A length of time in Go's notation, such as `90s` or `1h30m`. */
export const duration = z
  .string('Write a length of time with its unit, such as 90s, 10m or 24h.')
  .regex(
    /^(?=\d)(?:\d{1,6}h)?(?:\d{1,6}m)?(?:\d{1,9}s)?$/,
    'Write hours, minutes and seconds, such as 90s, 10m or 1h30m.',
  );

export function secondsOf(length: string): number {
  const part = (pattern: RegExp) => Number(pattern.exec(length)?.[1] ?? 0);
  return part(/(\d+)h/) * 3600 + part(/(\d+)m/) * 60 + part(/(\d+)s/);
}

/**
 * Data that is passed on untouched, `null` and odd keys included. Its key must be among the free-form keys of
 * source-checks.ts, which refuses the unquoted values that a schema would otherwise catch.
 */
export const freeForm = z.custom<DataMap>(isMap, 'Write a map.').meta({ type: 'object' });
