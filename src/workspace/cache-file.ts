import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { unlessSystemError } from '../common/files.js';
import { contentHash, digestOf } from '../common/hash.js';
import { git } from './git.js';

/**
 * A value that one program keeps for a fleet between runs. It is in Git's own folder, where no
 * commit can put anything. Trouble with the file is never an error: the value is just absent.
 */
export class CacheFile<T> {
  /** Outside Git there is no place for a cache. */
  static of<T>(root: string, name: string, programDigest: string): CacheFile<T> | undefined {
    // A repository may hold several fleets.
    const path = `tenantry/${name}-${contentHash(root)}`;
    const { ok, stdout } = git(root, ['rev-parse', '--git-path', path]);
    if (!ok) return undefined;
    const maker = `${process.version} ${programDigest}`;
    return new CacheFile(resolve(root, stdout.toString().trim()), maker);
  }

  private constructor(
    private readonly location: string,
    private readonly maker: string,
  ) {}

  read(): T | undefined {
    const content = unlessSystemError(() => readFileSync(this.location));
    if (!content) return undefined;
    const bodyStart = content.indexOf('\n') + 1;
    const [seal, body] = [content.subarray(0, bodyStart), content.subarray(bodyStart)];
    return seal.equals(this.sealOf(body)) ? deserialize(body) : undefined;
  }

  write(value: T): void {
    const body = serialize(value);
    unlessSystemError(() => {
      mkdirSync(dirname(this.location), { recursive: true });
      writeFileSync(this.location, this.sealOf(body));
      writeFileSync(this.location, body, { flag: 'a' });
    });
  }

  /** The first line. It fits no body that is damaged or half written, or another program's. */
  private sealOf(body: Uint8Array): Buffer {
    return Buffer.from(`${this.maker} ${digestOf(body)}\n`);
  }
}
