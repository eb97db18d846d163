// Package registry holds the contracts between model classes and scorers, and ranks the one by the other.
//
// A [Class] fits [Data] and returns a [Fit]. The Fit carries a [Summary], which is all that a [Scorer]
// sees, so any class works with any scorer and a change of scorer needs no new fit. [Rank] fits a list
// of classes in parallel and scores each under every code. A [Registry] is the list of what is on offer.
//
// A class whose fits have a [Model] gets the rest from package engine. Package registrytest checks all that.
package registry
