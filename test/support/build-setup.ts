import type { TestProject } from 'vitest/node';
import { build } from '../../cli/build/build.ts';
import type { TargetName } from '../../cli/build/targets.ts';

declare module 'vitest' {
  interface ProvidedContext {
    /** The builds that a project's tests run. */
    targets: TargetName[];
  }
}

export default function setUp(project: TestProject): Promise<void> {
  return build(project.getProvidedContext().targets);
}
