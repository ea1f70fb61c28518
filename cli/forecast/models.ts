export const FORECAST_MODELS = ['markov', 'ranker', 'lstm', 'lstm-hours'] as const;
export type ForecastModel = (typeof FORECAST_MODELS)[number];
