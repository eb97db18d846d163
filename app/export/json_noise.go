package export

import "github.com/pithfit/pith/app/analysis"

type jsonNoise struct {
	ID         string              `json:"id"`
	Name       string              `json:"name"`
	Named      bool                `json:"named"`
	Parameters map[string]*float64 `json:"parameters"`
	Saving     *float64            `json:"saving"`
	RunnerUp   string              `json:"runner_up,omitempty"`
	Margin     *float64            `json:"margin"`
	Outliers   []int               `json:"outliers"`
}

// newJSONNoise returns nil for a sequence, which has no noise.
func newJSONNoise(v analysis.NoiseVerdict) *jsonNoise {
	if v.ID == "" {
		return nil
	}
	noise := &jsonNoise{
		ID: v.ID, Name: v.Name, Named: v.Named, Parameters: map[string]*float64{},
		Saving: orNull(v.Saving), RunnerUp: v.RunnerUp, Margin: orNull(v.Margin), Outliers: append([]int{}, v.Outliers...),
	}
	for _, p := range v.Parameters {
		noise.Parameters[p.Name] = orNull(p.Value)
	}
	return noise
}
