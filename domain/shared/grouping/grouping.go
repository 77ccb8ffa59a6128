// Package grouping sorts items into groups.
package grouping

import "iter"

// By returns the items of each key, in their own order.
func By[Item any, Key comparable](items []Item, key func(Item) Key) map[Key][]Item {
	groups := map[Key][]Item{}
	for _, item := range items {
		k := key(item)
		groups[k] = append(groups[k], item)
	}
	return groups
}

// InOrder yields the groups in the order that their keys first appear.
func InOrder[Item any, Key comparable](items []Item, key func(Item) Key) iter.Seq2[Key, []Item] {
	return func(yield func(Key, []Item) bool) {
		groups := By(items, key)
		// A group is deleted once it has been yielded, so only its first item finds it.
		for i := 0; len(groups) > 0; i++ {
			k := key(items[i])
			group, first := groups[k]
			if first && !yield(k, group) {
				return
			}
			delete(groups, k)
		}
	}
}
