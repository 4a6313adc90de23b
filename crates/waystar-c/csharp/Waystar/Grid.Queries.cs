using System;
using static Waystar.Native;

namespace Waystar;

public sealed partial class Grid
{
    /// <summary>Finds a cheapest path.</summary>
    public Result<Cell> FindPath(Cell start, Cell goal, Options? options = null, Result<Cell>? into = null)
    {
        Check(waystar_grid_find_path(Handle, start.X, start.Y, goal.X, goal.Y, Of(options), out var result));
        return Result<Cell>.Take(result, into);
    }

    public Result<Cell> FindPathToAny(Cell start, ReadOnlySpan<Cell> goals, Options? options = null, Result<Cell>? into = null)
    {
        Check(waystar_grid_find_path_to_any(Handle, start, First(goals), Count(goals), Of(options), out var result));
        return Result<Cell>.Take(result, into);
    }

    /// <summary>Finds the shortest line through the plane, at any angle.</summary>
    public Result<Point> FindAnyAnglePath(Point start, Point goal, Options? options = null, Result<Point>? into = null)
    {
        Check(waystar_grid_find_any_angle_path(Handle, start, goal, 1, Of(options), out var result));
        return Result<Point>.Take(result, into);
    }

    public Result<Point> FindAnyAnglePathToAny(Point start, ReadOnlySpan<Point> goals, Options? options = null, Result<Point>? into = null)
    {
        Check(waystar_grid_find_any_angle_path(Handle, start, First(goals), Count(goals), Of(options), out var result));
        return Result<Point>.Take(result, into);
    }

    /// <summary>Writes a row for each start.</summary>
    public void CostMatrix(ReadOnlySpan<Cell> starts, ReadOnlySpan<Cell> goals, Span<double> costs, Rules? rules = null) =>
        Check(waystar_grid_cost_matrix(Handle, First(starts), Count(starts), First(goals), Count(goals), Of(rules), ref First(costs), (nuint)costs.Length));

    public bool CanStand(Cell cell, Rules? rules = null)
    {
        Check(waystar_grid_can_stand(Handle, cell, Of(rules), out var answer));
        return answer;
    }

    public bool CanSee(Cell from, Cell to, Rules? rules = null)
    {
        Check(waystar_grid_can_see(Handle, from, to, Of(rules), out var answer));
        return answer;
    }

    public int? FirstBlocked(ReadOnlySpan<Cell> path, Rules? rules = null)
    {
        Check(waystar_grid_first_blocked(Handle, First(path), Count(path), Of(rules), out var place));
        return place < Count(path) ? (int)place : null;
    }

    public Cell[] VisibleFrom(Cell cell, double radius, Rules? rules = null)
    {
        Check(waystar_grid_visible_from(Handle, cell, radius, Of(rules), out var cells));
        return TakeCells(cells);
    }

    public void StandingRoom(Span<byte> fits, Rules? rules = null) =>
        Check(waystar_grid_standing_room(Handle, Of(rules), ref First(fits), (nuint)fits.Length));

    public void WallDistances(Span<double> distances, Rules? rules = null) =>
        Check(waystar_grid_wall_distances(Handle, Of(rules), ref First(distances), (nuint)distances.Length));

    public Cell[] PlacesNear(Cell goal, uint count, Options? options = null)
    {
        Check(waystar_grid_places_near(Handle, goal, count, Of(options), out var cells));
        return TakeCells(cells);
    }

    public SlicedSearch SlicedSearch(Cell start, ReadOnlySpan<Cell> goals, Options? options = null)
    {
        Check(waystar_grid_sliced_search(Handle, start, First(goals), Count(goals), Of(options), out var search));
        return new(search);
    }

    /// <summary>The costs to the nearest of the goals. A sliced field is empty until it is resumed.</summary>
    public Field FieldTo(ReadOnlySpan<Cell> goals, Options? options = null, ReadOnlySpan<double> values = default, bool sliced = false)
    {
        Check(waystar_grid_field_to(Handle, First(goals), NoneOrExactly(values, goals.Length, nameof(values)), Count(goals), sliced, Of(options), out var field));
        return new(field);
    }

    /// <summary>The costs from the nearest of the starts. A sliced field is empty until it is resumed.</summary>
    public Field FieldFrom(ReadOnlySpan<Cell> starts, Options? options = null, ReadOnlySpan<double> values = default, bool sliced = false)
    {
        Check(waystar_grid_field_from(Handle, First(starts), NoneOrExactly(values, starts.Length, nameof(values)), Count(starts), sliced, Of(options), out var field));
        return new(field);
    }

    public AgentPlan PlanAgents(ReadOnlySpan<Cell> starts, ReadOnlySpan<Cell> goals, Rules? rules = null, double timeLimit = 0)
    {
        Check(waystar_grid_plan_agents(Handle, First(starts), Exactly(goals, starts.Length, nameof(goals)), Count(starts), Of(rules), timeLimit, out var plan));
        return new(plan, starts.Length);
    }
}
