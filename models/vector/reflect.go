package vector

// Reflect applies the Householder reflection I − scale·v·vᵀ, where v is head and then tail, to some columns. Each is in
// two parts: its first element, which is at a place in one of tops, and the rest, which is the matching one of tails.
// On short columns it is several times as fast as a Dot and an AddScaled for each.
func Reflect(tops [][]float64, place int, tails [][]float64, head float64, tail []float64, scale float64) {
	for k := fastReflect(tops[:len(tails)], place, tails, head, tail, scale); k < len(tails); k++ {
		share := (head*tops[k][place] + Dot(tail, tails[k])) * scale
		tops[k][place] -= share * head
		AddScaled(tails[k][:len(tail)], tail, -share)
	}
}
