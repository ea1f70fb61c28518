import { expect, test } from 'vitest';
import { seededRandom } from '../../../shared/random.ts';
import { Network } from '../../../shared/usage/lstm/network.ts';
import { draw, train } from '../../../shared/usage/lstm/train.ts';
import { softmax } from '../../../shared/usage/softmax.ts';
import { finish } from '../../../shared/usage/work.ts';

const hot = (index, size = 3) => new Float64Array(size).fill(1, index, index + 1);

test.each([[[4]], [[3, 4]], [[2, 3, 2]]])('the gradient of layers %j matches the numerical one', (layers) => {
  const random = seededRandom(3);
  const vector = () => Float64Array.from({ length: 3 }, () => 2 * random() - 1);
  const network = new Network({ inputs: 3, layers, outputs: 3, steps: 4 });
  const samples = [0.5, 2].map((weight) => ({
    inputs: [vector(), hot(1), new Float64Array(3), vector()],
    targets: [softmax(vector()), null, hot(2), softmax(vector())],
    weight,
  }));
  for (const sample of samples) network.accumulate(sample);

  for (const { weights, gradient } of network.blocks) {
    for (const [index, weight] of weights.entries()) {
      const lossAt = (value) => {
        weights[index] = value;
        return samples.reduce((sum, sample) => sum + network.loss(sample), 0);
      };
      expect(gradient[index]).toBeCloseTo((lossAt(weight + 1e-5) - lossAt(weight - 1e-5)) / 2e-5, 7);
      weights[index] = weight;
    }
    expect(gradient.filter((slope) => slope !== 0).length).toBe(gradient.length);
  }
});

test('learns to carry its first input across later ones, and keeps that when saved', () => {
  const sequence = (first) => [hot(first), ...Array(5).fill(hot(2))];
  const network = new Network({ inputs: 3, layers: [6, 6], outputs: 3, steps: 6 });
  const folded = [0, 1].map((first) => ({
    count: 1,
    sample: () => ({ inputs: sequence(first), targets: [...Array(5).fill(null), hot(first)] }),
  }));
  finish(train(network, folded, { batch: 2, rate: 0.03, draws: 40 }));
  const restored = Network.restore(structuredClone(network.save()));
  for (const first of [0, 1]) expect(restored.predict(sequence(first)).at(-1)[first]).toBeGreaterThan(0.95);
});

test('an epoch weighs each folded sample as the windows it stands for', () => {
  const folded = [10_000, 400, 9, 1].map((count) => ({ count }));
  const drawn = draw(folded, 1240, seededRandom(1));
  for (const each of folded) {
    const weight = drawn.reduce((sum, { from, weight }) => sum + (from === each ? weight : 0), 0);
    expect(weight / drawn.length).toBeCloseTo(each.count / 10_410, 6);
  }
});

test('an epoch of unfolded samples is a shuffle', () => {
  const folded = Array.from({ length: 50 }, (_, id) => ({ id, count: 1 }));
  const ids = draw(folded, 50, seededRandom(1)).map(({ from }) => from.id);
  expect(ids).not.toEqual(folded.map(({ id }) => id));
  expect(ids.toSorted((a, b) => a - b)).toEqual(folded.map(({ id }) => id));
});
