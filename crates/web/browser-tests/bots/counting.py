# In place of the starter's class, this beats hunter. Students are never given it.
class Bot:
    def __init__(self, sizes):
        width, height = sizes
        self.unshot = list(itertools.product(range(width), range(height)))
        self.afloat = [5, 4, 3, 3, 2]
        self.hits = set()
        self.places = []
        for length, (x, y) in itertools.product((2, 3, 4, 5), self.unshot):
            if x + length <= width:
                self.places.append({(x + i, y) for i in range(length)})
            if y + length <= height:
                self.places.append({(x, y + i) for i in range(length)})

    def choose(self):
        votes = dict.fromkeys(self.unshot, 0)
        near = [place for place in self.places if not place.isdisjoint(self.hits)]
        for place in near or self.places:
            weight = (self.afloat.count(len(place)) * 10 or 1) * 20 ** len(place & self.hits)
            for cell in place - self.hits:
                votes[cell] += weight
        print("heat", {cell: count // 10 for cell, count in votes.items()}, file=sys.stderr)
        print(len(self.places), "places are left; afloat:", *self.afloat, file=sys.stderr)
        return max(votes, key=votes.get)

    def learn(self, cell, result):
        if result == "hit":
            self.hits.add(cell)
            return
        gone = {cell}
        if result == "destroyed":
            rows = [place for place in self.places if place - self.hits == gone]
            gone = max(rows, key=lambda row: (len(row) in self.afloat, len(row)), default=gone)
            if len(gone) in self.afloat:
                self.afloat.remove(len(gone))
        self.hits -= gone
        self.places = [place for place in self.places if place.isdisjoint(gone)]
