import type { VNode } from 'preact';

/** The idea in one picture: what needs you stays on the screen, and what needs a glance goes to the wrist. */
export function Welcome(): VNode {
  return (
    <div class="welcome">
      <div class="stack tight">
        <p class="welcome-motto">Some notifications only need a glance.</p>
        <p>
          Cufflink sends a web app’s notification to your wrist when a glance is enough or you are away, and
          leaves it on your screen when you will want to act. It learns which from what you do.
        </p>
      </div>
      <div class="welcome-picture" aria-hidden>
        <div class="welcome-banner">
          <strong>Release review</strong>
          Can you sign this off?
        </div>
        <div class="welcome-link" />
        <div class="welcome-watch">
          <strong>Build</strong>
          passed
        </div>
      </div>
    </div>
  );
}
