class Solution:
    def findPair(self, nums: list[int], target: int) -> list[int]:
        places: dict[int, int] = {}
        for place, number in enumerate(nums):
            if target - number in places:
                return [places[target - number], place]
            places[number] = place
        return []
