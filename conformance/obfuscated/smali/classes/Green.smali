# Green and Black, merged. Field a tells them apart.
.class public final Lo/b;
.super Ljava/lang/Object;
.implements Lo/e;

.field public final synthetic a:I
.field public b:I

.method public synthetic constructor <init>(I)V
    .registers 3
    iput p1, p0, Lo/b;->a:I
    invoke-direct {p0}, Ljava/lang/Object;-><init>()V
    const/4 v0, 4
    iput v0, p0, Lo/b;->b:I
    return-void
.end method

.method public final a(I)I
    .registers 3
    iget v0, p0, Lo/b;->a:I
    if-nez v0, :black
    const/4 v0, 2
    return v0
    :black
    iget v0, p0, Lo/b;->b:I
    return v0
.end method
